#include "grading/course/roster/roster.hpp"

#include <algorithm>
#include <map>

#include "harness/util/error.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

constexpr std::string_view digits = "0123456789";

std::string role_of(std::string_view title) {
  static const std::pair<std::string_view, std::string_view> titles_by_role[] = {
      {"id", " id identifier folder userid "},
      {"login", " login loginid username user netid sisloginid github githubusername "},
      {"student_id",
       " studentid studentnumber studentno sid idnumber sisuserid orgdefinedid "
       "matriculationnumber "},
      {"email", " email emailaddress mail "},
      {"name", " name fullname student studentname "},
      {"first", " firstname first givenname forename "},
      {"last", " lastname last surname familyname "},
      {"team", " team teamname "},
      {"group", " group groupname "}};
  const std::string word = ' ' + folded(title) + ' ';
  for (const auto& [role, titles] : titles_by_role) {
    if (contains(titles, word)) {
      return std::string(role);
    }
  }
  return "";
}

bool identifies(const std::string& role) {
  return !role.empty() && role != "team" && role != "group";
}

bool is_address(std::string_view cell) {
  const auto at = cell.find('@');
  return at != std::string_view::npos && at > 0 && contains(cell.substr(at), ".") &&
         !contains(trim(cell), " ");
}

// The header need not be the first row: titles and notes may stand above it.
std::size_t find_header(const Spreadsheet& table, Roster& roster) {
  const std::size_t deepest = std::min<std::size_t>(table.rows.size(), 20);
  std::optional<std::size_t> best;
  std::ptrdiff_t most = 0;
  for (std::size_t index = 0; index < deepest; ++index) {
    const Cells& cells = table.rows[index].cells;
    const auto worksheet = recognise_worksheet(std::span(table.rows).subspan(index));
    if (worksheet && role_of(cells[0]) != "name" &&
        (worksheet->grade || !role_of(cells[0]).empty())) {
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

// For a sheet whose titles are not English.
void find_addresses(Roster& roster) {
  for (std::size_t column = 0; column < roster.roles.size(); ++column) {
    const auto count = std::ranges::count_if(
        roster.rows, [&](const RosterRow& row) { return is_address(row.cells[column]); });
    if (roster.roles[column].empty() && 2 * static_cast<std::size_t>(count) > roster.rows.size()) {
      roster.roles[column] = "email";
      return;
    }
  }
}

// "ID" and "Identifier" are a platform's own numbers only in that platform's sheet.
void recognise_platform(Roster& roster) {
  std::vector<std::string>& roles = roster.roles;
  const bool canvas = !roster.points_possible.empty() || roster.column("SIS Login ID") ||
                      roster.column("SIS User ID");
  if (const auto id = roster.column("ID"); id && canvas) {
    roles[*id] = "canvas";
  }
  const bool has_titles = std::ranges::any_of(roles, identifies);
  if (const auto& sheet = roster.worksheet) {
    roles[0] = "moodle";
    if (sheet->name && roles[*sheet->name].empty() && roster.column("Status") != sheet->name) {
      roles[*sheet->name] = "name";
    }
    for (const std::size_t column : sheet->groups) {
      roles[column] = roles[column].empty() ? "group" : roles[column];
    }
  }
  if ((!has_titles || roster.worksheet) && std::ranges::count(roles, "email") == 0) {
    find_addresses(roster);
  }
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

void read_identity(RosterRow& row, const Roster& roster) {
  std::map<std::string, std::string> texts;
  for (std::size_t column = 0; column < roster.header.size(); ++column) {
    const std::string& role = roster.roles[column];
    if (role.empty()) {
      continue;
    }
    const std::string spaced = replace_all(row.cells[column], "\u00A0", " ");
    const std::string cell(trim(spaced));
    if (role == "moodle") {
      row.identity.add(role, split_participant(cell).second);
    } else if (role == "group" && !folded(cell).empty()) {
      row.groups.push_back(folded(cell));
    } else if (!identifies(role) || role == "name" || role == "first" || role == "last") {
      texts.emplace(role, cell);
    } else {
      row.identity.add(role, key_in(cell, roster, row.line));
    }
  }
  // Beside a surname, "Name" is the first name, and the other way round.
  const bool in_parts = texts.contains("first") != texts.contains("last") || texts["name"].empty();
  const std::string first = texts.contains("first") ? texts["first"] : texts["name"];
  const std::string last = texts.contains("last") ? texts["last"] : texts["name"];
  const bool whole = !in_parts || (!texts["name"].empty() && contains(first, last));
  row.identity.name = whole ? texts["name"] : std::string(trim(first + ' ' + last));
  row.team = folded(texts["team"]);
}

bool is_student(const RosterRow& row, const Roster& roster) {
  const Identity& identity = row.identity;
  const auto filled =
      std::ranges::count_if(row.cells, [](const auto& cell) { return !trim(cell).empty(); });
  const bool is_remark = filled == 1 && std::ranges::count_if(roster.roles, identifies) > 1 &&
                         !identity.keys.empty() && contains(identity.keys[0].value, " ");
  const bool is_canvas_own = std::ranges::count(roster.roles, "canvas") > 0 &&
                             (identity.keys.empty() || identity.name == "Student, Test");
  return !is_remark && !is_canvas_own && !(identity.keys.empty() && folded(identity.name).empty());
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
  std::ranges::transform(roster.header, std::back_inserter(roster.roles), role_of);
  const std::size_t width = roster.header.size();
  for (std::size_t index = header + 1; index < table.rows.size(); ++index) {
    auto& [line, cells] = table.rows[index];
    while (cells.size() > width && trim(cells.back()).empty()) {
      cells.pop_back();
    }
    if (width == 1 && roster.roles[0] == "name") {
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
  recognise_platform(roster);
  for (RosterRow& row : roster.rows) {
    read_identity(row, roster);
  }
  std::erase_if(roster.rows, [&](const RosterRow& row) { return !is_student(row, roster); });
  if (roster.rows.empty()) {
    throw Error("{}: no student below the header", name);
  }
  reject_shared_keys(roster);
  return roster;
}

}  // namespace gradekit
