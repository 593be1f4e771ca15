#include "grading/course/roster/roster.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "grading/course/roster/roster_columns.hpp"
#include "harness/util/error.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

constexpr std::string_view digits = "0123456789";

// The header need not be the first row: titles and notes may stand above it.
std::size_t find_header(const Spreadsheet& table, Roster& roster) {
  const std::size_t deepest = std::min<std::size_t>(table.rows.size(), 20);
  std::optional<std::size_t> best;
  std::ptrdiff_t most = 0;
  for (std::size_t index = 0; index < deepest; ++index) {
    const Cells& cells = table.rows[index].cells;
    const auto worksheet = recognise_worksheet(std::span(table.rows).subspan(index));
    if (worksheet && role_of(cells[worksheet->identifier]) != "name" &&
        (worksheet->grade || !role_of(cells[worksheet->identifier]).empty())) {
      roster.worksheet = worksheet;
      return index;
    }
    const auto known =
        std::ranges::count_if(cells, [](const auto& cell) { return identifies(role_of(cell)); });
    if (known > most) {
      most = known;
      best = index;
    }
  }
  // Titles in another language stand just above the first address.
  const auto has_address = [](const SpreadsheetRow& row) {
    return std::ranges::any_of(row.cells, is_address);
  };
  const auto above = std::ranges::find_if(table.rows, has_address) - table.rows.begin() - 1;
  if (!best && above >= 0 && static_cast<std::size_t>(above) + 1 < deepest) {
    best = above;
  }
  if (!best) {
    throw Error("{}: no header row. One column must be titled id, username, email or name",
                roster.name);
  }
  return *best;
}

// Without the marks that keep it text: Brightspace's #, and a spreadsheet's ' or ="...".
// A cell with no letter or digit is a placeholder.
std::string key_in(std::string_view cell, const Roster& roster, std::size_t line) {
  if (cell.starts_with("=\"") && cell.ends_with('"') && cell.size() > 2) {
    cell = cell.substr(2, cell.size() - 3);
  } else if (cell.starts_with('#') || cell.starts_with('\'')) {
    cell.remove_prefix(1);
  }
  if (contains(to_lower(cell), "e+") && parse_number(cell)) {
    throw Error("{}:{}: a spreadsheet has rounded the id {}. Format its column as text",
                roster.name, line, cell);
  }
  if (cell.ends_with(".0") && cell.find_first_not_of(digits) == cell.size() - 2) {
    cell.remove_suffix(2);
  }
  return folded(cell).empty() ? "" : std::string(cell);
}

// "lab-1-zfake", from that or from a link into it: "https://host/owner/lab-1-zfake/commit/1".
std::string repository_in(const std::string& cell) {
  constexpr std::size_t place_in_link = 4;
  const std::vector<std::string> parts = split(cell, '/');
  return contains(cell, "://") && parts.size() > place_in_link ? parts[place_in_link] : cell;
}

bool has_digit(std::string_view cell) {
  return cell.find_first_of(digits) != std::string_view::npos;
}

// An instructor may identify students by their names, as GitHub Classroom suggests.
bool looks_like_name(std::string_view id) {
  return !contains(id, "@") && std::ranges::any_of(id, [](char letter) {
    return letter == ' ' || letter == ',' || (letter & 0x80) != 0;
  });
}

void read_identity(RosterRow& row, const Roster& roster, const std::vector<std::size_t>& columns) {
  std::map<std::string, std::string> texts;
  for (const std::size_t column : columns) {
    const std::string& role = roster.roles[column];
    const std::string spaced = replace_all(row.cells[column], "\u00A0", " ");
    const std::string cell(trim(spaced));
    if (role == "moodle") {
      row.identity.add(role, split_participant(cell).second);
    } else if (role == "group" || role == "repository") {
      if (!cell.empty()) {
        row.groups.push_back(role == "group" ? cell : repository_in(cell));
      }
    } else if (!identifies(role) || role == "name" || role == "first" || role == "last") {
      texts[role] = texts[role].empty() ? cell : texts[role];
    } else {
      row.identity.add(role, key_in(cell, roster, row.line));
    }
  }
  // Beside a surname, "Name" is the first name, and the other way round.
  const bool in_parts = texts.contains("first") != texts.contains("last") || texts["name"].empty();
  const std::string first = texts.contains("first") ? texts["first"] : texts["name"];
  const std::string last = texts.contains("last") ? texts["last"] : texts["name"];
  const bool whole = !in_parts || (!texts["name"].empty() && contains(first, last));
  Identity& identity = row.identity;
  identity.name = whole ? texts["name"] : std::string(trim(first + ' ' + last));
  if (identity.name.empty() && looks_like_name(identity.key("id"))) {
    identity.name = identity.key("id");
  } else if (identity.name.empty() && identity.keys.size() == 1 && roster.worksheet &&
             !identity.key("moodle").empty()) {
    identity.name =
        fmt::format("{} {}", trim(roster.worksheet->participant), identity.key("moodle"));
  }
  row.team = folded(texts["team"]).empty() ? "" : team_name(texts["team"]);
}

SubmissionRecord record_in(const Cells& cells, const Roster& roster) {
  using State = SubmissionRecord::State;
  const auto& sheet = roster.worksheet;
  SubmissionRecord record =
      sheet && sheet->status ? parse_moodle_status(cells[*sheet->status]) : SubmissionRecord();
  bool has_work = roster.submitted && has_digit(cells[*roster.submitted]);
  for (std::size_t column = 0; column < cells.size(); ++column) {
    has_work |= roster.roles[column] == "repository" && !trim(cells[column]).empty();
  }
  if (record.state == State::unknown && has_work) {
    record.state = State::submitted;
  } else if (record.state == State::unknown && sheet && sheet->submitted &&
             trim(cells[*sheet->submitted]) == "-") {
    record.state = State::none;
  }
  return record;
}

// Classroom 50 lists staff among the students, and may give a whole group one row.
void read_classroom50(Roster& roster) {
  const auto role = roster.column("role");
  const auto late = roster.column("late");
  const auto members = roster.column("usernames");
  std::vector<RosterRow> rows;
  for (RosterRow& row : roster.rows) {
    row.is_staff =
        role && contains(" teacher instructor hta ta ", ' ' + folded(row.cells[*role]) + ' ');
    if (const std::string mark = late ? folded(row.cells[*late]) : ""; !mark.empty()) {
      row.record.late_by = LateBy::of_mark(mark == "yes" || mark == "true");
    }
    std::string list = members ? row.cells[*members] : "";
    std::ranges::replace_if(
        list, [](char c) { return c == ',' || c == ';'; }, ' ');
    std::vector<std::string> logins = split(list, ' ');
    std::erase(logins, "");
    if (logins.size() < 2) {
      rows.push_back(std::move(row));
      continue;
    }
    row.team = team_name(join(logins, " "));
    for (const std::string& login : logins) {
      row.identity = {"", {{"github", login}}};
      rows.push_back(row);
    }
  }
  roster.rows = std::move(rows);
}

// The row on how grades are posted, which names nobody, and the student of Student View.
bool is_canvas_own(const RosterRow& row, const Roster& roster) {
  return std::ranges::count(roster.roles, "canvas") > 0 &&
         (row.identity.name == "Student, Test" ||
          (&row == &roster.rows.front() && row.identity.name.empty() && row.identity.keys.empty()));
}

bool has_one_cell(const RosterRow& row) {
  return std::ranges::count_if(row.cells, [](auto& cell) { return !trim(cell).empty(); }) == 1;
}

// The kinds of id that are one word in every fuller row. Words alone in such a column are a remark,
// such as "Total: 2 students".
std::set<std::string> one_word_kinds(const Roster& roster) {
  std::set<std::string> kinds;
  std::set<std::string> spaced;
  for (const RosterRow& row : roster.rows) {
    for (const auto& [kind, value] : has_one_cell(row) ? std::vector<Key>() : row.identity.keys) {
      (contains(value, " ") ? spaced : kinds).insert(kind);
    }
  }
  // GitHub Classroom writes no remarks, and a student who has linked no account has just one cell.
  const bool has_remarks = !roster.column("github_id");
  std::erase_if(kinds, [&](const auto& kind) { return !has_remarks || spaced.contains(kind); });
  return kinds;
}

void keep_students(Roster& roster) {
  const std::set<std::string> one_word = one_word_kinds(roster);
  std::vector<RosterRow> students;
  for (const RosterRow& row : roster.rows) {
    const auto& [name, keys] = row.identity;
    const bool is_nobody = keys.empty() && folded(name).empty();
    const bool is_remark = !keys.empty() && has_one_cell(row) && contains(keys[0].value, " ") &&
                           one_word.contains(keys[0].kind);
    if (is_canvas_own(row, roster) || folded(join(row.cells, "")).empty()) {
      continue;
    }
    if (is_nobody || is_remark) {
      roster.skipped.push_back({row.line, row.cells});
    } else {
      students.push_back(row);
    }
  }
  roster.rows = std::move(students);
}

void reject_shared_keys(const Roster& roster) {
  std::map<std::pair<std::string, std::string>, const RosterRow*> owners;
  for (const RosterRow& row : roster.rows) {
    for (const auto& [kind, value] : row.identity.keys) {
      const RosterRow& owner = *owners.emplace(std::pair(kind, value), &row).first->second;
      // Only rows with all their ids equal clash: one column may hold the same placeholder for all.
      if (owner.identity.keys == row.identity.keys && owner.identity.name != row.identity.name) {
        throw Error("{}:{}: '{}' is also the id of {}, on line {}", roster.name, row.line, value,
                    owner.identity.name, owner.line);
      }
    }
  }
}

}  // namespace

std::optional<std::size_t> Roster::column(std::string_view title) const {
  const auto found = std::ranges::find(header, folded(title), folded);
  return found == header.end() ? std::nullopt : std::optional<std::size_t>(found - header.begin());
}

Roster parse_roster(std::string_view bytes, const std::string& name, std::string_view encoding) {
  Spreadsheet table = parse_spreadsheet(bytes, name, encoding);
  Roster roster = {.name = name, .separator = table.separator, .notes = table.notes};
  const std::size_t header = find_header(table, roster);
  for (const std::string& title : table.rows[header].cells) {
    roster.header.emplace_back(trim(title));
  }
  const std::size_t width = roster.header.size();
  for (std::size_t index = header + 1; index < table.rows.size(); ++index) {
    auto& [line, cells] = table.rows[index];
    while (cells.size() > width && trim(cells.back()).empty()) {
      cells.pop_back();
    }
    if (width == 1 && role_of(roster.header[0]) == "name") {
      cells = {join(cells, {&table.separator, 1})};
    }
    if (cells.size() > width) {
      throw Error("{}:{}: this row has {} cells and the header {}. Quote a cell that holds '{}'",
                  name, line, cells.size(), width, table.separator);
    }
    cells.resize(width);
    if (std::ranges::count(cells, "pointspossible", folded) > 0) {
      roster.points_possible = cells;
    } else if (cells != table.rows[header].cells) {
      roster.rows.push_back({line, std::move(cells)});
    }
  }
  assign_roles(roster);
  const std::vector<std::size_t> columns = columns_by_priority(roster);
  for (RosterRow& row : roster.rows) {
    read_identity(row, roster, columns);
    row.record = record_in(row.cells, roster);
  }
  if (is_classroom50(roster)) {
    read_classroom50(roster);
  }
  keep_students(roster);
  if (roster.rows.empty()) {
    throw Error("{}: no student below the header", name);
  }
  reject_shared_keys(roster);
  return roster;
}

}  // namespace gradekit
