#include "grading/assignment/secrets.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "harness/compile/macro_fence.hpp"
#include "harness/source/definitions.hpp"
#include "harness/source/file_kinds.hpp"
#include "harness/source/includes.hpp"
#include "harness/source/lexing.hpp"
#include "harness/source/pasted_text.hpp"
#include "harness/source/test_frameworks.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

// The stub may keep a file in another folder. Only a header can then be the very same by design.
std::string counterpart_in(const FileSet& stub, const std::string& name, const std::string& text) {
  if (stub.contains(name)) {
    return name;
  }
  for (const auto& [other, bytes] : stub) {
    if (fs::path(other).filename() == fs::path(name).filename() &&
        (bytes != text || !is_source_name(name))) {
      return other;
    }
  }
  return "";
}

bool is_used_by(const FileSet& others, const std::string& name, const std::string& text) {
  const std::vector<FunctionBody> functions = function_bodies(text);
  return std::ranges::any_of(others, [&](const auto& other) {
    const std::string code = bare_code(other.second);
    return other.first != name &&
           (std::ranges::count(included_names(other.second), fs::path(name).filename(),
                               [](const fs::path& included) { return included.filename(); }) > 0 ||
            std::ranges::any_of(functions, [&](const FunctionBody& function) {
              return function.is_global && function.name != "main" &&
                     mentions(code, function.name) && !defines_function(code, function.name);
            }));
  });
}

// The tests' helpers may lie among the reference's files. One is taken for that only if it looks
// the part, and neither the stub nor the rest of the solution has a use for it.
bool is_tests_own(const std::string& name, const std::string& text, const FileSet& stub,
                  const FileSet& rest) {
  const std::string lower = to_lower(fs::path(name).filename().string());
  const bool looks_the_part =
      includes_framework({{name, text}}, "") || is_home_made_framework(text) ||
      std::ranges::any_of(std::array{"test", "mock", "fake", "check"},
                          [&](const char* word) { return contains(lower, word); });
  return looks_the_part && counterpart_in(stub, name, text).empty() &&
         !is_used_by(rest, name, text);
}

}  // namespace

ReferenceSplit split_reference(const Assignment& assignment) {
  const FileSet solution = solution_files(assignment, assignment.reference);
  const FileSet stub =
      assignment.stub.empty() ? FileSet() : solution_files(assignment, assignment.stub);
  ReferenceSplit split;
  for (const auto& [name, text] : solution) {
    const std::string other = counterpart_in(stub, name, text);
    if (!other.empty()) {
      split.shared[other] = stub.at(other);
    }
    if (other.empty() || stub.at(other) != text) {
      split.secret[name] = text;
    }
  }
  // A stub that shares everything is the solution.
  if (split.secret.empty()) {
    return {.secret = solution};
  }
  for (const auto& [name, text] : assignment.specification.build.course) {
    if (is_code_name(name) &&
        std::ranges::count(split.secret, text, &FileSet::value_type::second) == 0) {
      split.shared[name] = text;
    }
  }
  return split;
}

void reject_solution_in_tests(const AssignmentFile& file, const Assignment& assignment,
                              const FileSet& solution) {
  const BuildRules& rules = assignment.specification.build;
  const FileSet stub =
      assignment.stub.empty() ? FileSet() : solution_files(assignment, assignment.stub);
  const FileSet rest = file.reference_files();
  const auto reject_if_solution = [&](const Table& table, const char* key,
                                      const std::string& path) {
    const std::string text = read_source(file.home.folder / path, rules.encoding);
    for (const auto& [name, own] : solution) {
      const bool is_shared = stub.contains(name) && stub.at(name) == own;
      if (own == text && !trim(text).empty() && !is_shared &&
          !is_tests_own(name, text, stub, rest)) {
        table.reject(key, fmt::format("{} is the solution's {}, so it would be tested in the "
                                      "student's place, and go into "
                                      "handouts. Leave it out: the tests get each student's own. "
                                      "If it is only the tests', "
                                      "move it out of the reference",
                                      file.home.show(path), name));
      }
    }
  };
  for (const char* tables : {"suite", "googletest", "check"}) {
    for (const Table& table : file.top.tables(tables)) {
      for (const char* key : {"support", "data"}) {
        for (const std::string& path : file.home.matches(table, key)) {
          reject_if_solution(table, key, path);
        }
      }
    }
  }
  for (const Table& check : file.top.tables("check")) {
    if (!check.has("command")) {
      continue;
    }
    const Table files = check.table("files");
    for (const std::string& name : files.keys()) {
      const std::string source = files.is_text(name) ? "" : files.table(name).text("file", "");
      for (const std::string& path : matching_files(file.home.folder, source)) {
        if (is_source_name(path)) {
          reject_if_solution(files, name.c_str(), path);
        }
      }
    }
  }
}

void read_interface_names(const AssignmentFile& file) {
  InterfaceNames& names = file.specification.interface;
  if (file.is_handout()) {
    const Table table = file.top.table("handout");
    std::ranges::copy(table.texts("macros"), std::inserter(names.macros, names.macros.end()));
    std::ranges::copy(table.texts("declared"), std::inserter(names.declared, names.declared.end()));
    return;
  }
  FileSet others = file.specification.build.course;
  others.merge(FileSet(file.specification.build.test_signs.files));
  names = interface_names(file.reference_files(), others);
}

void write_interface_names(const Assignment& assignment, HandoutWriter& handout) {
  const auto& [macros, declared] = assignment.specification.interface;
  std::set<std::string> used;
  for (const FileSet& files : {handout.added_in_place(), assignment.specification.build.course}) {
    for (const auto& [name, text] : files) {
      std::ranges::copy(words_of(text), std::inserter(used, used.end()));
    }
  }
  for (const auto& [key, names] : {std::pair{"macros", &macros}, {"declared", &declared}}) {
    std::vector<std::string> kept;
    std::ranges::set_intersection(*names, used, std::back_inserter(kept));
    handout.top().table("handout").set_texts(key, kept);
  }
}

}  // namespace gradekit
