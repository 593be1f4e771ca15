#include <algorithm>
#include <cctype>

#include "grading/assignment/rules.hpp"
#include "harness/checks/forbidden/forbidden_kind.hpp"
#include "harness/source/definitions.hpp"
#include "harness/source/file_kinds.hpp"
#include "harness/source/pasted_text.hpp"
#include "harness/util/error.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

FileSet read_course(const Table& submission, const AssignmentFile& file) {
  const BaseFolder& home = file.home;
  if (file.stub.empty()) {
    if (!submission.texts("provided").empty()) {
      submission.reject("provided", "these files come from the stub, and there is no 'stub'");
    }
    return {};
  }
  const BaseFolder stub{file.stub, home.show(file.stub)};
  std::vector<std::string> names = stub.matches(submission, "provided");
  std::ranges::copy(matching_files(stub.folder, "course"), std::back_inserter(names));
  FileSet course;
  for (const std::string& name : names) {
    if (!stays_inside(name)) {
      submission.reject("provided", fmt::format("{} is not within the stub", name));
    }
    course[name] = is_code_name(name)
                       ? read_source(stub.folder / name, file.specification.build.encoding)
                       : read_file(stub.folder / name);
  }
  return course;
}

std::string read_encoding(const Table& submission) {
  std::string encoding = submission.text("encoding", "");
  try {
    if (!encoding.empty()) {
      decode_text("\xE9", encoding);
    }
  } catch (const Error& error) {
    submission.reject("encoding", error.what());
  }
  return encoding;
}

void read_submission_table(const Table& table, const AssignmentFile& file, Assignment& assignment) {
  BuildRules& rules = assignment.specification.build;
  rules.encoding = read_encoding(table);
  rules.course = read_course(table, file);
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
    file.expect_in_reference(table, "main");
  }
  file.expect_in_reference(table, "files");
  file.expect_in_reference(table, "required");
}

LeakRule read_leaks(const Table& table, const AssignmentFile& file) {
  const bool is_all = table.is_text("leaks");
  if (is_all && table.text("leaks") != "all") {
    table.reject("leaks", R"('leaks' must be true, false or "all")");
  }
  if (!is_all && !table.flag("leaks")) {
    return LeakRule::none;
  }
  if (!file.is_handout() && !asks_for(Sanitizers::address, file)) {
    table.reject("leaks", R"(leaks are found only with sanitizers = "address")");
  }
  return is_all ? LeakRule::all : LeakRule::lost;
}

void read_programs(const AssignmentFile& file, BuildRules& rules) {
  for (const Table& table : file.top.tables("program")) {
    ProgramRules program{table.text("name"), paths_in_submission(table, "sources")};
    program.command = trim(table.text("command", ""));
    program.sanitizers = read_sanitizers(table);
    if (!is_plain_name(program.name)) {
      table.reject("name", "a name is made of letters, digits, '_', '-' and '.'");
    }
    if (std::ranges::count(rules.programs, program.name, &ProgramRules::name) > 0) {
      table.reject("name", fmt::format("there is already a program '{}'", program.name));
    }
    if (table.has("command") && (program.command.empty() || table.has("sources"))) {
      table.reject("command", "a program has either 'sources' or a 'command' that builds it");
    }
    if (program.command.empty() && std::ranges::none_of(program.sources, is_source_name)) {
      table.reject("sources", "'sources' must name the program's source files");
    }
    file.expect_in_reference(table, "sources");
    for (const std::string& source : program.sources) {
      if (!rules.course.contains(source) && std::ranges::count(rules.files, source) == 0) {
        rules.files.push_back(source);
      }
    }
    rules.programs.push_back(program);
  }
}

bool is_known_standard(const std::string& standard) {
  const char* versions = "89 90 99 11 17 18 23 2x ++98 ++03 ++11 ++14 ++17 ++20 ++23 ++2b";
  return std::ranges::any_of(split(versions, ' '), [&](const std::string& version) {
    return standard == "c" + version || standard == "gnu" + version;
  });
}

void read_build_table(const Table& table, const AssignmentFile& file, BuildRules& rules) {
  rules.standard = table.text("standard", rules.standard);
  if (!is_known_standard(rules.standard)) {
    table.reject("standard",
                 "the standard must be c++98, c++03, c++11, c++14, c++17, c++20 or c++23, or for C "
                 "c89, c99, c11, c17 or c23; each may have gnu in place of its c");
  }
  // Every supported compiler and tool knows the draft's name, and only newer ones the final name.
  rules.standard = replace_all(rules.standard, "23", rules.is_c() ? "2x" : "2b");
  read_flags(table, file, rules);
  rules.forbidden = read_forbidden(table);
  rules.sanitizers = read_sanitizers(table).value_or(rules.sanitizers);
  rules.leaks = read_leaks(table, file);
}

// A handout's scripts hold it unquoted.
std::string read_compiler(const Table& table) {
  std::string compiler = table.text("compiler", "");
  const bool is_plain = std::ranges::all_of(compiler, [](unsigned char letter) {
    return std::isalnum(letter) != 0 ||
           contains("+-_./", std::string(1, static_cast<char>(letter)));
  });
  if (!is_plain || compiler.starts_with('-') ||
      (contains(compiler, "/") && !compiler.starts_with('/'))) {
    table.reject("compiler",
                 "'compiler' must be a program's name, such as \"clang++\", or its full path; its "
                 "options go in 'flags'");
  }
  return compiler;
}

template <class Number>
void read_limit(const Table& table, std::string_view key, Number& limit) {
  constexpr double largest = 1'000'000;
  const double value = std::is_integral_v<Number>
                           ? static_cast<double>(table.integer(key, static_cast<int>(limit)))
                           : table.number(key, limit);
  // Zero is allowed only where it is the default.
  if (value != limit && (value <= 0 || value > largest)) {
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
  if (!table.has("hang_seconds")) {
    limits.hang_seconds = std::max(limits.hang_seconds, limits.program_cpu_seconds * 3);
  }
}

}  // namespace

void read_specification(const AssignmentFile& file, Assignment& assignment) {
  read_submission_table(file.top.table("submission"), file, assignment);
  read_build_table(file.top.table("build"), file, assignment.specification.build);
  assignment.compiler = read_compiler(file.top.table("build"));
  read_programs(file, assignment.specification.build);
  read_limits_table(file.top.table("limits"), assignment.specification.limits);
  const auto has_command = [](const Table& table) { return table.has("command"); };
  // A handout must pack the Makefile that only a hidden check runs.
  assignment.specification.runs_commands =
      (file.is_handout() && file.top.table("handout").flag("runs_commands")) ||
      std::ranges::any_of(file.top.tables("program"), has_command) ||
      std::ranges::any_of(file.top.tables("check"), has_command);
}

void find_reference_mains(const AssignmentFile& file) {
  BuildRules& rules = file.specification.build;
  const FileSet reference = file.reference_files();
  const auto has_main = [](const FileSet& files, const std::string& path) {
    return files.contains(path) && is_source_name(path) && defines_function(files.at(path), "main");
  };
  for (ProgramRules& program : rules.programs) {
    std::stable_partition(program.sources.begin(), program.sources.end(),
                          [&](const std::string& path) {
                            return has_main(reference, path) || has_main(rules.course, path);
                          });
  }
  const bool course_has_main = std::ranges::any_of(rules.course, [&](const auto& course_file) {
    return has_main(rules.course, course_file.first);
  });
  const auto is_asked_for = [&](auto& path) { return std::ranges::count(rules.files, path) > 0; };
  std::vector<std::string> mains = names_of(reference);
  std::erase_if(mains, [&](const std::string& path) {
    return !has_main(reference, path) || (course_has_main && !is_asked_for(path));
  });
  if (rules.main_file.empty() && !mains.empty()) {
    rules.main_file = *std::ranges::min_element(mains, {}, [&](const std::string& path) {
      return std::pair(!is_asked_for(path), fs::path(path).stem() != "main");
    });
  }
}

void write_specification(const Assignment& assignment, HandoutWriter& handout) {
  const BuildRules& rules = assignment.specification.build;
  const TomlWriter& top = handout.top();
  if (!rules.course.empty()) {
    top.set_text("stub", handout.add_folder("stub", rules.course));
  }
  const TomlWriter submission = top.table("submission");
  submission.set_texts("files", rules.files);
  submission.set_texts("required", assignment.required_files);
  submission.set_text("encoding", rules.encoding);
  submission.set_text("main", rules.main_file);
  submission.set_texts("provided", names_of(rules.course));
  top.table("handout").set_texts("solution_macros", rules.test_signs.solution_macros);
  top.table("handout").set_flag("runs_commands", assignment.specification.runs_commands);
  const TomlWriter build = top.table("build");
  build.set_text("compiler", assignment.compiler);
  build.set_text("standard", rules.standard);
  build.set_texts("flags", rules.flags);
  write_forbidden(rules.forbidden, build);
  if (rules.leaks == LeakRule::all) {
    build.set_text("leaks", "all");
  } else {
    build.set_flag("leaks", rules.leaks == LeakRule::lost);
  }
  write_sanitizers(rules.sanitizers, build);
  for (const ProgramRules& program : rules.programs) {
    const TomlWriter table = top.append("program");
    table.set_text("name", program.name);
    write_sanitizers(program.sanitizers, table);
    table.set_texts("sources", program.sources);
    if (!program.command.empty()) {
      table.set_text("command", program.command);
    }
  }
  visit_limits(assignment.specification.limits, [&](std::string_view key, auto limit) {
    if constexpr (std::is_integral_v<decltype(limit)>) {
      top.table("limits").set_integer(key, limit);
    } else {
      top.table("limits").set_number(key, limit);
    }
  });
}

}  // namespace gradekit
