#include "grading/course/export/sheet_layout.hpp"

#include <algorithm>

#include "harness/util/text.hpp"

namespace gradekit {
namespace {

std::string before(const std::string& header, std::size_t end) {
  return std::string(trim(header.substr(0, end)));
}

std::optional<double> number_after(const std::string& header, std::size_t start) {
  const auto first = header.find_first_of("0123456789", start);
  if (first == std::string::npos) {
    return std::nullopt;
  }
  return parse_number(
      header.substr(first, header.find_first_not_of("0123456789.,", first) - first));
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
std::optional<SheetLayout> canvas_layout(const Roster& sheet) {
  if (std::ranges::count(sheet.roles, "canvas") == 0 || !sheet.column("Section")) {
    return std::nullopt;
  }
  SheetLayout layout = {.new_column_remark = "Canvas will offer to make it a new assignment"};
  keep(layout, sheet,
       {"Student", "LastName", "FirstName", "ID", "SIS User ID", "SIS Login ID", "Integration ID",
        "Root Account", "Section"});
  for (std::size_t place = 0; place < sheet.header.size(); ++place) {
    const std::string& header = sheet.header[place];
    const auto open = header.rfind(" (");
    if (open != std::string::npos && header.ends_with(')') && number_after(header, open)) {
      layout.grades.push_back({place, before(header, open),
                               sheet.points_possible.empty()
                                   ? std::nullopt
                                   : parse_number(sheet.points_possible[place])});
    }
  }
  return layout;
}

// A worksheet's "Grade", or a gradebook's "Assignment: Homework 1 (Real)"
std::optional<SheetLayout> moodle_layout(const Roster& sheet) {
  SheetLayout layout = {.new_column_remark = "map it to the grade item when Moodle asks"};
  if (sheet.roles.front() == "moodle") {
    layout.is_worksheet = true;
    // In any language, the maximum follows the grade.
    for (std::size_t place = 1; place + 1 < sheet.header.size(); ++place) {
      const auto maximum = sheet.column("Maximum grade").value_or(place + 1);
      layout.grades.push_back(
          {place, sheet.header[place], parse_number(sheet.rows.front().cells[maximum])});
    }
    return layout;
  }
  if (!sheet.column("Email address") && !sheet.column("ID number")) {
    return std::nullopt;
  }
  keep(layout, sheet,
       {"First name", "Last name", "Surname", "Username", "ID number", "Email address"});
  for (std::size_t place = 0; place < sheet.header.size(); ++place) {
    const std::string& header = sheet.header[place];
    if (header.ends_with(" (Real)") && contains(header, ": ")) {
      const std::string item = before(header, header.rfind(" ("));
      layout.grades.push_back({place, item.substr(item.find(':') + 1)});
    }
  }
  return layout;
}

// "Homework 1 [Total Pts: 50 Score] |555"
std::optional<SheetLayout> blackboard_layout(const Roster& sheet) {
  if (!sheet.column("Username")) {
    return std::nullopt;
  }
  SheetLayout layout = {.new_column_remark =
                            "Blackboard makes it a text column worth 0 points; to fill a column of "
                            "its own, pass its download as --sheet"};
  keep(layout, sheet,
       {"Last Name", "First Name", "Username", "Student ID", "Last Access", "Availability"});
  for (std::size_t place = 0; place < sheet.header.size(); ++place) {
    const std::string& header = sheet.header[place];
    if (const auto bar = header.rfind('|'); bar != std::string::npos) {
      const auto open = header.rfind('[', bar);
      layout.grades.push_back(
          {place, before(header, std::min(open, bar)), number_after(header.substr(0, bar), open)});
    }
  }
  return layout;
}

// "Homework 1 Points Grade <Numeric MaxPoints:50>"
std::optional<SheetLayout> brightspace_layout(const Roster& sheet) {
  SheetLayout layout = {.new_header_suffix = " Points Grade",
                        .new_column_remark = "Brightspace looks for a grade item of that name"};
  keep(layout, sheet, {"OrgDefinedId", "Username"});
  for (std::size_t place = 0; place < sheet.header.size(); ++place) {
    const std::string& header = sheet.header[place];
    if (const auto end = header.rfind(layout.new_header_suffix); end != std::string::npos) {
      layout.grades.push_back(
          {place, before(header, end), number_after(header, header.find("MaxPoints:", end))});
    }
  }
  return layout.kept.empty() ? std::nullopt : std::optional(layout);
}

}  // namespace

std::optional<SheetLayout> layout_of(const Roster& sheet, const std::string& platform) {
  if (platform == "canvas") {
    return canvas_layout(sheet);
  }
  if (platform == "moodle") {
    return moodle_layout(sheet);
  }
  return platform == "blackboard" ? blackboard_layout(sheet) : brightspace_layout(sheet);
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
      row.cells.push_back(role == "name" ? student.name : student.key(role));
      has_key = has_key || !student.key(role).empty();
    }
    if (has_key) {
      sheet.rows.push_back(std::move(row));
    }
  }
  return sheet;
}

}  // namespace gradekit
