#include <algorithm>

#include "grading/assignment/rules.hpp"
#include "harness/util/error.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

std::vector<std::string> paths_in_submission(const Table& table, std::string_view key) {
  std::vector<std::string> paths = table.texts(key);
  for (std::string& path : paths) {
    if (!stays_inside(path) || contains(path, "*")) {
      table.reject(key, fmt::format("'{}' is not the path of one file within a submission", path));
    }
    path = fs::path(path).lexically_normal();
  }
  return paths;
}

// A name that the reference lacks is a slip, which would count against every student.
void expect_in_reference(const Table& table, std::string_view key, const Assignment& assignment) {
  if (assignment.is_handout) {
    return;
  }
  for (const std::string& path : paths_in_submission(table, key)) {
    if (!fs::is_regular_file(assignment.reference / path) &&
        !assignment.specification.build.course.contains(path)) {
      table.reject(key, fmt::format("the reference has no file {}", path));
    }
  }
}

FileSet read_course(const Table& submission, const BaseFolder& home, const Assignment& assignment) {
  if (assignment.stub.empty()) {
    if (!submission.texts("provided").empty()) {
      submission.reject("provided", "these files come from the stub, and there is no 'stub'");
    }
    return {};
  }
  const BaseFolder stub{assignment.stub,
                        home.show(assignment.stub.lexically_relative(home.folder))};
  std::vector<std::string> names = stub.matches(submission, "provided");
  std::ranges::copy(matching_files(stub.folder, "course"), std::back_inserter(names));
  FileSet course;
  for (const std::string& name : names) {
    if (!stays_inside(name)) {
      submission.reject("provided", fmt::format("{} is not within the stub", name));
    }
    const bool is_code = is_source_name(name) || is_header_name(name);
    course[name] = is_code ? read_text(stub.folder / name) : read_file(stub.folder / name);
  }
  return course;
}

void read_submission_table(const Table& table, const BaseFolder& home, Assignment& assignment) {
  BuildRules& rules = assignment.specification.build;
  rules.course = read_course(table, home, assignment);
  rules.files = paths_in_submission(table, "files");
  for (const std::string& name : rules.files) {
    if (rules.course.contains(name)) {
      table.reject("files", fmt::format("{} is one of the course's files, so a student's copy "
                                        "would be ignored",
                                        name));
    }
  }
  assignment.required_files = paths_in_submission(table, "required");
  if (!table.text("main", "").empty()) {
    rules.main_file = paths_in_submission(table, "main").front();
    expect_in_reference(table, "main", assignment);
  }
  expect_in_reference(table, "files", assignment);
  expect_in_reference(table, "required", assignment);
}

void read_build_table(const Table& table, BuildRules& rules) {
  rules.standard = table.text("standard", rules.standard);
  bool known = false;
  for (const std::string year : {"11", "14", "17", "20", "23", "2b"}) {
    known = known || rules.standard == "c++" + year || rules.standard == "gnu++" + year;
  }
  if (!known) {
    table.reject("standard",
                 "the standard must be c++11, c++14, c++17, c++20 or c++23, or one "
                 "of these with gnu++ for c++");
  }
  rules.flags = table.texts("flags");
  for (const std::string& flag : rules.flags) {
    if (flag.starts_with("-std=")) {
      table.reject("flags", "set the language standard with the key 'standard'");
    }
    for (const char* start : {"-fsanitize", "--coverage", "-fprofile-arcs", "-pg"}) {
      if (flag.starts_with(start)) {
        table.reject("flags",
                     fmt::format("leave out {}: gradekit instruments the code itself, with "
                                 "AddressSanitizer and UBSan",
                                 flag));
      }
    }
    if (!flag.starts_with('-') || contains(flag, " -")) {
      table.reject("flags", fmt::format("'{}' is not one flag; write a list such as "
                                        "[\"-Wall\", \"-DSIZE=8\"]",
                                        flag));
    }
  }
  for (const std::string& header : table.texts("forbidden_headers")) {
    const bool bracketed = header.starts_with('<') && header.ends_with('>');
    rules.forbidden_headers.push_back(bracketed ? header.substr(1, header.size() - 2) : header);
  }
  rules.forbidden_symbols = table.texts("forbidden_symbols");
  for (const char* key : {"forbidden_headers", "forbidden_symbols"}) {
    if (std::ranges::count(table.texts(key), "") > 0) {
      table.reject(key, "an empty name forbids nothing");
    }
  }
  rules.leaks = table.flag("leaks");
}

template <class Number>
void read_limit(const Table& table, std::string_view key, Number& limit) {
  constexpr double largest = 1'000'000;
  const double value = std::is_integral_v<Number>
                           ? static_cast<double>(table.integer(key, static_cast<int>(limit)))
                           : table.number(key, limit);
  if (value <= 0 || value > largest) {
    table.reject(key, fmt::format("'{}' must be above 0 and at most {}", key, largest));
  }
  limit = static_cast<Number>(value);
}

void read_limits_table(const Table& table, Limits& limits) {
  visit_limits(limits, [&](std::string_view key, auto& limit) { read_limit(table, key, limit); });
  // A call that is allowed more time must not be cut short by the default for its check.
  if (!table.has("check_cpu_seconds")) {
    limits.check_cpu_seconds = std::max(limits.check_cpu_seconds, limits.cpu_seconds);
  }
}

void read_judge_sources(const Table& table, const BaseFolder& home, Assignment& assignment) {
  const BuildRules& build = assignment.specification.build;
  JudgeRules& judge = assignment.specification.judge;
  judge.files = build.course;
  for (const std::string& pattern : table.texts("sources")) {
    std::vector<std::string> names = matching_files(home.folder, pattern);
    if (!assignment.stub.empty()) {
      for (const std::string& name : matching_files(assignment.stub, pattern)) {
        if (build.course.contains(name)) {
          names.push_back(name);
        }
      }
    }
    std::erase_if(names, [](const std::string& name) { return !is_source_name(name); });
    if (names.empty()) {
      table.reject("sources", fmt::format("no source file matches '{}'", home.show(pattern)));
    }
    for (const std::string& name : names) {
      if (!stays_inside(name)) {
        table.reject("sources", fmt::format("{} is not beside or below this file", name));
      }
      if (!judge.files.contains(name)) {
        judge.files[name] = read_text(home.folder / name);
      }
      if (std::ranges::count(judge.sources, name) == 0) {
        judge.sources.push_back(name);
      }
    }
  }
  if (stays_inside(build.interface_name)) {
    judge.files[build.interface_name] = build.interface_text;
  }
  add_included_files(judge.files, home.folder, {"", "course"});
}

void read_judge_table(const Table& table, const BaseFolder& home, Assignment& assignment) {
  BuildRules& build = assignment.specification.build;
  JudgeRules& judge = assignment.specification.judge;
  judge.folder = home.shown;
  if (const fs::path interface = home.existing_file(table, "interface"); !interface.empty()) {
    build.interface_name = interface.lexically_relative(home.folder);
    build.interface_text = read_text(interface);
  }
  build.headers = paths_in_submission(table, "headers");
  expect_in_reference(table, "headers", assignment);
  read_judge_sources(table, home, assignment);

  const std::vector<std::string> hidden = home.matches(table, "hidden_cases");
  // A file that both lists match is hidden, so `cases = "*.toml"` cannot give one away.
  for (const std::string& name : home.matches(table, "cases")) {
    if (std::ranges::count(hidden, name) == 0) {
      judge.cases.push_back({home.show(name), read_text(home.folder / name), false});
    }
  }
  for (const std::string& name : hidden) {
    judge.cases.push_back({home.show(name), read_text(home.folder / name), true});
  }
}

}  // namespace

void read_specification(const Table& top, const BaseFolder& home, Assignment& assignment) {
  read_submission_table(top.table("submission"), home, assignment);
  read_build_table(top.table("build"), assignment.specification.build);
  read_limits_table(top.table("limits"), assignment.specification.limits);
  read_judge_table(top.table("judge"), home, assignment);
}

}  // namespace gradekit
