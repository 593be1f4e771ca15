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
SheetLayout canvas_layout(const Roster& sheet) {
  SheetLayout layout = {.new_column_remark = "Canvas will offer to make it a new assignment"};
  std::vector<std::string> missing = {"ID", "Section"};
  std::erase_if(missing, [&](const std::string& title) { return sheet.column(title).has_value(); });
  // Without these, "ID" could be any number.
  if (missing.empty() && std::ranges::count(sheet.roles, "canvas") == 0) {
    missing = {"SIS Login ID or SIS User ID"};
  }
  layout.missing = join(missing, " and ");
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
SheetLayout moodle_layout(const Roster& sheet) {
  SheetLayout layout = {.new_column_remark = "map it to the grade item when Moodle asks"};
  if (const auto& worksheet = sheet.worksheet) {
    layout.is_worksheet = true;
    // In one that has lost its shape any column may be the grade, and the maximum follows it.
    for (std::size_t place = 1; place < sheet.header.size(); ++place) {
      const std::size_t maximum = worksheet->maximum.value_or(place + 1);
      if (worksheet->grade.value_or(place) == place) {
        layout.grades.push_back({place, sheet.header[place],
                                 maximum < sheet.header.size()
                                     ? parse_number(sheet.rows.front().cells[maximum])
                                     : std::nullopt});
      }
    }
    return layout;
  }
  keep(layout, sheet,
       {"First name", "Last name", "Surname", "Username", "ID number", "Email address"});
  const bool is_english = sheet.column("Email address") || sheet.column("ID number");
  for (std::size_t place = 0; place < sheet.header.size(); ++place) {
    const std::string& header = sheet.header[place];
    if (contains(header, ": ") && contains(header, " (") &&
        header.ends_with(is_english ? " (Real)" : ")")) {
      const std::string item = before(header, header.rfind(" ("));
      layout.grades.push_back({place, item.substr(item.find(':') + 1)});
    }
  }
  const auto address = std::ranges::find(sheet.roles, "email");
  if (!is_english && address != sheet.roles.end() && !layout.grades.empty()) {
    layout.kept.push_back(static_cast<std::size_t>(address - sheet.roles.begin()));
  } else if (!is_english) {
    layout.missing = "Email address or ID number, or a worksheet's Identifier";
  }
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
      const auto open = header.rfind('[', bar);
      layout.grades.push_back(
          {place, before(header, std::min(open, bar)), number_after(header.substr(0, bar), open)});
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
          {place, before(header, end), number_after(header, header.find("MaxPoints:", end))});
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
