#include "harness/compile/roles.hpp"

#include <algorithm>

#include "harness/source/definitions.hpp"
#include "harness/source/file_kinds.hpp"
#include "harness/source/source_tree.hpp"
#include "harness/source/test_frameworks.hpp"

namespace gradekit {
namespace {

SourceTree with_course(const FileSet& files, const BuildRules& rules) {
  FileSet all = rules.course;
  all.insert(files.begin(), files.end());
  return SourceTree(std::move(all));
}

bool is_instructors_test(const std::string& path, const std::string& text,
                         const BuildRules& rules) {
  return std::ranges::any_of(rules.test_signs.files, [&](const auto& test) {
    return test.second == text && fs::path(test.first).filename() == fs::path(path).filename();
  });
}

// The instructor's macros with which `source` starts a function, as in CASE(adds) { ... }.
std::vector<std::string> macros_that_start_functions(const SourceTree& tree,
                                                     const std::string& source,
                                                     const BuildRules& rules) {
  std::set<std::string> given;
  for (const std::string& path : tree.included_by(source)) {
    if (rules.course.contains(path) || is_instructors_test(path, tree.files().at(path), rules)) {
      given.merge(tree.macros_of(path));
    }
  }
  std::vector<std::string> used;
  for (const FunctionBody& body : function_bodies(tree.unconditional_code(source))) {
    if (given.erase(body.name) > 0) {
      used.push_back(body.name);
    }
  }
  return used;
}

// Including a framework is not enough: a solution may want GoogleTest for FRIEND_TEST.
bool holds_tests(const SourceTree& tree, const std::string& source, const BuildRules& rules) {
  FileSet included;
  for (const std::string& path : tree.included_by(source)) {
    included.insert(*tree.files().find(path));
  }
  const std::string code = tree.unconditional_code(source);
  const bool starts_framework =
      function_bodies(code).empty() && !implementation_macro(included.at(source)).empty();
  if (includes_framework(included, "") && (defines_tests(code) || starts_framework)) {
    return true;
  }
  return std::ranges::any_of(macros_that_start_functions(tree, source, rules), [&](auto& macro) {
    return std::ranges::count(rules.test_signs.solution_macros, macro) == 0;
  });
}

Role role_of(const SourceTree& tree, const std::string& path, const BuildRules& rules) {
  const auto has_its_name = [&](const fs::path& name) {
    return name.filename() == fs::path(path).filename();
  };
  if (rules.course.contains(path)) {
    return Role::course;
  }
  if (std::ranges::any_of(rules.student_tests, has_its_name)) {
    return Role::graded_test;
  }
  if (std::ranges::any_of(rules.named_files(), has_its_name)) {
    return Role::solution;
  }
  if (is_part_of_framework(path)) {
    return Role::framework;
  }
  return is_instructors_test(path, tree.files().at(path), rules) ||
                 (is_source_name(path) && holds_tests(tree, path, rules))
             ? Role::test
             : Role::solution;
}

}  // namespace

Roles roles_of(const FileSet& files, const BuildRules& rules) {
  const SourceTree tree = with_course(files, rules);
  Roles roles;
  FileSet solution;
  for (const auto& [path, text] : files) {
    if ((roles[path] = role_of(tree, path, rules)) == Role::solution) {
      solution[path] = text;
    }
  }
  // A solution may have tests among its own code, and then needs its one-header framework.
  for (auto& [path, role] : roles) {
    const std::string usual = framework_name(path);
    if (role == Role::framework && !usual.empty() && framework_of_header(usual) != "googletest" &&
        includes_framework(solution, usual)) {
      role = Role::solution;
    }
  }
  return roles;
}

FileSet files_in_roles(FileSet files, const BuildRules& rules, const std::vector<Role>& roles) {
  for (const auto& [path, role] : roles_of(files, rules)) {
    if (std::ranges::count(roles, role) == 0) {
      files.erase(path);
    }
  }
  return files;
}

std::vector<std::string> course_macros_used(const FileSet& reference, const BuildRules& rules) {
  const SourceTree tree = with_course(reference, rules);
  std::set<std::string> used;
  for (const auto& [path, text] : reference) {
    std::ranges::copy(macros_that_start_functions(tree, path, rules),
                      std::inserter(used, used.end()));
  }
  return {used.begin(), used.end()};
}

}  // namespace gradekit
