#include "grading/course/term/course_file.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "grading/assignment/assignment.hpp"
#include "grading/course/roster/csv.hpp"
#include "harness/util/encoding.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

constexpr int most_days = 999;

std::string path_at(const Table& table, std::string_view key, const fs::path& folder) {
  return (folder / read_mention(table, key).text).lexically_normal();
}

std::string assignment_name(const Table& table, const std::vector<CourseAssignment>& earlier) {
  std::string name = read_mention(table, "name").text;
  const auto is_plain = [](unsigned char letter) {
    return letter >= 0x80 || std::isalnum(letter) != 0 ||
           contains("-_. ", std::string(1, static_cast<char>(letter)));
  };
  if (!std::ranges::all_of(name, is_plain) || name[0] == '.' || name[0] == '-' ||
      name.size() > 100) {
    table.reject("name",
                 "'name' becomes a folder's: use letters, digits, spaces, '-', '_' and '.', and "
                 "start with a letter or digit");
  }
  for (const char* own : {"id", "name", "total", "late_days_left", "attention", "export", "state",
                          "index.html", "term.csv", "term.json"}) {
    if (to_lower(name) == own) {
      table.reject("name", fmt::format("the term has a file or column '{}' of its own", own));
    }
  }
  for (const CourseAssignment& other : earlier) {
    if (to_lower(other.name) == to_lower(name)) {
      table.reject("name", fmt::format("the assignment at {} has this name too", other.where));
    }
  }
  return name;
}

CourseAssignment read_course_assignment(const Table& table, const fs::path& folder,
                                        const std::vector<CourseAssignment>& earlier) {
  CourseAssignment one = {assignment_name(table, earlier), table.where("name"),
                          path_at(table, "assignment", folder),
                          path_at(table, "submissions", folder)};
  std::error_code ignored;
  if (const std::string given = read_mention(table, "assignment").text;
      std::ranges::count(bundled_assignments(), given) > 0 &&
      !fs::exists(fs::path(one.assignment) / "assignment.toml", ignored)) {
    one.assignment = given;
  }
  one.policy = table.has("policy") ? path_at(table, "policy", folder) : "";
  one.sheet = table.has("sheet") ? path_at(table, "sheet", folder) : "";
  for (const std::string& student : table.texts("excused")) {
    one.excused.push_back({std::string(trim(student)), table.where("excused")});
  }
  one.column = table.has("column") ? read_mention(table, "column").text : "";
  if (table.has("out_of")) {
    one.out_of = table.number("out_of");
    if (*one.out_of <= 0) {
      table.reject("out_of", "'out_of' must be above 0");
    }
  }
  return one;
}

Retake read_retake(const Table& table, const std::vector<Table>& tables,
                   const std::vector<std::string>& names) {
  if (!table.has("retake_of") || !table.has("recover")) {
    table.reject(table.has("recover") ? "recover" : "retake_of",
                 R"(a retake has both 'retake_of' and 'recover', a share such as "50%")");
  }
  const std::string name = read_mention(table, "retake_of").text;
  const auto of = static_cast<std::size_t>(std::ranges::find(names, name) - names.begin());
  if (of == names.size()) {
    table.reject("retake_of",
                 fmt::format("no assignment has the name '{}'{}", name, suggestion(name, names)));
  }
  if (tables[of].has("retake_of")) {
    table.reject("retake_of",
                 fmt::format("'{}' is a retake itself: name the first assignment", name));
  }
  const std::string share = table.is_text("recover") ? read_mention(table, "recover").text : "";
  const auto percent =
      share.ends_with('%') ? parse_number(share.substr(0, share.size() - 1)) : std::nullopt;
  if (!percent || *percent < 0 || *percent > 100) {
    table.reject("recover", R"('recover' is a share from "0%" to "100%")");
  }
  return {of, *percent / 100};
}

}  // namespace

CourseFile parse_course_file(std::string_view bytes, const fs::path& file) {
  const Table top = Table::parse(bytes, file);
  if (top.integer("format", 1) != 1) {
    top.reject("format", "this gradekit reads format 1");
  }
  const fs::path folder = file.parent_path();
  CourseFile course = {printable_line(top.text("title", "The term")),
                       {path_at(top, "roster", folder), top.where("roster")}};
  if (top.has("time_zone")) {
    course.zone = read_time_zone(top);
  }
  const Table late_days = top.table("late_days");
  course.bank = read_count(late_days, "bank", 0, most_days);
  course.per_assignment = read_count(late_days, "per_assignment", 0, most_days, most_days);
  for (const Table& table : top.tables("accommodation")) {
    // A reason is private, so nothing shows it.
    table.text("reason", "");
    course.accommodations.push_back({read_mention(table, "student"),
                                     read_count(table, "days", 0, most_days),
                                     read_count(table, "late_days", 0, most_days)});
  }
  const std::vector<Table> tables = top.tables("assignment");
  std::vector<std::string> names;
  for (const Table& table : tables) {
    course.assignments.push_back(read_course_assignment(table, folder, course.assignments));
    names.push_back(course.assignments.back().name);
  }
  for (std::size_t index = 0; index < tables.size(); ++index) {
    if (tables[index].has("retake_of") || tables[index].has("recover")) {
      course.assignments[index].retake = read_retake(tables[index], tables, names);
    }
  }
  top.reject_unknown_keys();
  if (tables.empty()) {
    top.reject("", "a term needs at least one [[assignment]]");
  }
  return course;
}

}  // namespace gradekit
