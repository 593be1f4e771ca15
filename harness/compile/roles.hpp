#pragma once

// The one answer to "what is this file?", for a submission, the reference and the stub alike.

#include <map>
#include <string>
#include <vector>

#include "harness/model/specification.hpp"

namespace gradekit {

enum class Role {
  solution,     ///< The student's own work
  course,       ///< The course's own file takes its place
  graded_test,  ///< The student's tests that a check asks for. They are in no program
  test,         ///< Other tests. One joins a program only for a definition that nothing else has
  framework,    ///< A copy of a test framework that the solution does not use
};

using Roles = std::map<std::string, Role>;

/// A name or a folder never makes a file a test. It is one if it is a copy of the instructor's, or
/// if, outside any #if, it starts a function with a framework's or the course's macro.
Roles roles_of(const FileSet& files, const BuildRules& rules);

/// Those of `files` that have one of `roles`.
FileSet files_in_roles(FileSet files, const BuildRules& rules, const std::vector<Role>& roles);

/// For TestSigns::solution_macros.
std::vector<std::string> course_macros_used(const FileSet& reference, const BuildRules& rules);

}  // namespace gradekit
