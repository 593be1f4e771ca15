#include "grading/course/export/sheet_layout.hpp"

#include <algorithm>

#include "harness/util/text.hpp"

namespace gradekit {
namespace {

std::string before(const std::string& header, std::size_t end) {
  return std::string(trim(header.substr(0, end)));
}

// "1,000.00", "1 000,5" or "up to 50 Score". Nothing for "1,000", which may be one or a thousand.
std::optional<double> parse_maximum(std::string_view text) {
  const auto first = text.find_first_of("0123456789");
  if (first == std::string_view::npos) {
    return std::nullopt;
  }
  std::string number(text.substr(first, text.find_last_of("0123456789") + 1 - first));
  for (const char* spacer : {" ", "\u00A0", "\u202F", "'", "\u2019"}) {
    number = replace_all(number, spacer, "");
  }
  const auto mark = number.find_last_of(".,");
  if (mark != std::string::npos && contains(number, ".") && contains(number, ",")) {
    std::erase(number, number[mark] == '.' ? ',' : '.');
  } else if (mark != std::string::npos && number.size() - mark == 4) {
    return std::nullopt;
  }
  return parse_number(number);
}

GradeColumn grade_column(std::size_t place, std::string title, std::optional<std::string> maximum) {
  return {place, std::move(title), maximum, maximum ? parse_maximum(*maximum) : std::nullopt};
}

// What follows `opening`, up to any of `ends`.
std::optional<std::string> text_after(const std::string& header, std::string_view opening,
                                      const char* ends) {
  const auto at = header.rfind(opening);
  if (at == std::string::npos) {
    return std::nullopt;
  }
  const std::string rest = header.substr(at + opening.size());
  return rest.substr(0, rest.find_first_of(ends));
}

void keep(SheetLayout& layout, const Roster& sheet,
          std::initializer_list<std::string_view> titles) {
  for (const std::string_view title : titles) {
    if (const auto place = sheet.column(title)) {
      layout.kept.push_back(*place);
    }
  }
}

// "Homework 1 (555)"
SheetLayout canvas_layout(const Roster& sheet) {
  SheetLayout layout = {.new_column_remark = "Canvas will offer to make it a new assignment"};
  std::vector<std::string> missing = {"ID", "Section"};
  std::erase_if(missing, [&](const std::string& title) { return sheet.column(title).has_value(); });
  // Without these, "ID" could be any number.
  if (missing.empty() && std::ranges::count(sheet.roles, "canvas") == 0) {
    missing = {"SIS Login ID or SIS User ID"};
  }
  layout.missing = join(missing, " and ");
  // Canvas refuses a header that has one of these ids without those before it.
  keep(layout, sheet, {"Student", "LastName", "FirstName", "ID"});
  if (sheet.column("SIS User ID") && sheet.column("SIS Login ID")) {
    keep(layout, sheet, {"SIS User ID", "SIS Login ID", "Integration ID", "Root Account"});
  } else {
    keep(layout, sheet, {"SIS Login ID"});
  }
  keep(layout, sheet, {"Section"});
  for (std::size_t place = 0; place < sheet.header.size(); ++place) {
    const std::string& header = sheet.header[place];
    if (header.ends_with(')') && parse_number(text_after(header, " (", ")").value_or(""))) {
      layout.grades.push_back(grade_column(place, before(header, header.rfind(" (")),
                                           sheet.points_possible.empty()
                                               ? std::nullopt
                                               : std::optional(sheet.points_possible[place])));
    }
  }
  return layout;
}

// A roster that was cut down from Canvas's gradebook still has its columns of grades. An upload
// needs a Section column, which may be empty.
void restore_canvas_section(Roster& roster) {
  if (roster.column("Section") || std::ranges::count(roster.roles, "canvas") == 0 ||
      canvas_layout(roster).grades.empty()) {
    return;
  }
  const std::size_t width = roster.header.size();
  roster.header.emplace_back("Section");
  roster.roles.resize(width + 1);
  if (!roster.points_possible.empty()) {
    roster.points_possible.resize(width + 1);
  }
  for (RosterRow& row : roster.rows) {
    row.cells.resize(width);
    row.cells.emplace_back();
  }
}

// Moodle stores whatever comes back in a column of feedback, so none is kept. They follow the time
// of the grade.
SheetLayout worksheet_layout(const Roster& sheet, const Worksheet& worksheet) {
  SheetLayout layout = {.is_worksheet = true};
  const std::size_t width = sheet.header.size();
  const std::size_t last = std::max(
      {worksheet.identifier, worksheet.grade.value_or(width), worksheet.graded.value_or(width)});
  for (std::size_t place = 0; place < width; ++place) {
    if (place <= last && place != worksheet.comments && place != worksheet.online_text) {
      layout.kept.push_back(place);
    }
    // In one that has lost its shape any column may be the grade, and the maximum may follow it.
    if (place == worksheet.identifier || worksheet.grade.value_or(place) != place) {
      continue;
    }
    GradeColumn& column = layout.grades.emplace_back(GradeColumn{place, sheet.header[place]});
    const std::size_t maximum = worksheet.maximum.value_or(worksheet.grade ? width : place + 1);
    const std::string cell = maximum < width ? sheet.rows.front().cells[maximum] : "";
    // Moodle never groups digits, and may show three decimals.
    column.maximum = parse_number(cell);
    if (worksheet.maximum || column.maximum) {
      column.written_maximum = cell;
    }
  }
  return layout;
}

// "Assignment: Homework 1 (Real)", or a manual item's "Bonus (Real)"
SheetLayout moodle_gradebook_layout(const Roster& sheet) {
  SheetLayout layout = {.new_column_remark = "map it to the grade item when Moodle asks"};
  keep(layout, sheet,
       {"First name", "Last name", "Surname", "Username", "ID number", "Email address"});
  const bool is_english = sheet.column("Email address") || sheet.column("ID number");
  bool has_activity = false;
  for (std::size_t place = 0; place < sheet.header.size(); ++place) {
    const std::string& header = sheet.header[place];
    if (contains(header, " (") && header.ends_with(is_english ? " (Real)" : ")") &&
        header != "Course total (Real)") {
      layout.grades.push_back({place, before(header, header.rfind(" ("))});
      has_activity = has_activity || contains(header, ": ");
    }
  }
  const auto address = std::ranges::find(sheet.roles, "email");
  if (!is_english && address != sheet.roles.end() && has_activity) {
    layout.kept.push_back(static_cast<std::size_t>(address - sheet.roles.begin()));
  } else if (!is_english) {
    layout.missing = "Email address or ID number, or a worksheet's Identifier";
  }
  layout.has_prefixes = true;
  return layout;
}

// "Homework 1 [Total Pts: 50 Score] |555"
SheetLayout blackboard_layout(const Roster& sheet) {
  SheetLayout layout = {.new_column_remark =
                            "Blackboard makes it a text column worth 0 points; to fill a column of "
                            "its own, pass its download as --sheet",
                        .missing = sheet.column("Username") ? "" : "Username"};
  keep(layout, sheet,
       {"Last Name", "First Name", "Username", "Student ID", "Last Access", "Availability"});
  for (std::size_t place = 0; place < sheet.header.size(); ++place) {
    const std::string& header = sheet.header[place];
    if (const auto bar = header.rfind('|'); bar != std::string::npos) {
      layout.grades.push_back(grade_column(place,
                                           before(header, std::min(header.rfind('[', bar), bar)),
                                           text_after(header.substr(0, bar), "[", "]")));
    }
  }
  return layout;
}

// "Homework 1 Points Grade <Numeric MaxPoints:50>"
SheetLayout brightspace_layout(const Roster& sheet) {
  SheetLayout layout = {.new_header_suffix = " Points Grade",
                        .new_column_remark = "Brightspace looks for a grade item of that name"};
  keep(layout, sheet, {"OrgDefinedId", "Username"});
  for (std::size_t place = 0; place < sheet.header.size(); ++place) {
    const std::string& header = sheet.header[place];
    if (const auto end = header.rfind(layout.new_header_suffix); end != std::string::npos) {
      layout.grades.push_back(
          grade_column(place, before(header, end), text_after(header, "MaxPoints:", " >")));
    }
  }
  layout.missing = layout.kept.empty() ? "OrgDefinedId or Username" : "";
  return layout;
}

}  // namespace

SheetLayout layout_of(const Roster& sheet, const std::string& platform) {
  if (platform == "canvas") {
    return canvas_layout(sheet);
  }
  if (platform == "moodle") {
    return sheet.worksheet ? worksheet_layout(sheet, *sheet.worksheet)
                           : moodle_gradebook_layout(sheet);
  }
  return platform == "blackboard" ? blackboard_layout(sheet) : brightspace_layout(sheet);
}

std::optional<Roster> roster_as_sheet(Roster roster, const std::string& platform) {
  if (platform == "canvas") {
    restore_canvas_section(roster);
  }
  return layout_of(roster, platform).missing.empty() ? std::optional(std::move(roster))
                                                     : std::nullopt;
}

Roster blank_sheet(const std::vector<Identity>& students, const std::string& platform) {
  Roster sheet;
  if (platform == "canvas") {
    sheet.header = {"Student", "ID", "SIS User ID", "SIS Login ID", "Section"};
    sheet.roles = {"name", "canvas", "student_id", "login", ""};
  } else if (platform == "moodle") {
    sheet.header = {"Username", "ID number", "Email address"};
    sheet.roles = {"login", "student_id", "email"};
  } else if (platform == "blackboard") {
    sheet.header = {"Username"};
    sheet.roles = {"login"};
  } else {
    sheet.header = {"OrgDefinedId", "Username"};
    sheet.roles = {"student_id", "login"};
  }
  for (const Identity& student : students) {
    RosterRow row = {.identity = student};
    bool has_key = false;
    for (const std::string& role : sheet.roles) {
      row.cells.push_back(guarded_cell(role == "name" ? student.name : student.key(role)));
      has_key = has_key || !student.key(role).empty();
    }
    if (has_key) {
      sheet.rows.push_back(std::move(row));
    }
  }
  return sheet;
}

}  // namespace gradekit
