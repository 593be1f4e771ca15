#pragma once

// Recognising test frameworks, and files of tests, among sources.

#include <string>
#include <string_view>
#include <vector>

#include "harness/util/files.hpp"

namespace gradekit {

/// The usual name of the framework's header that an #include names, by whatever path. Empty for
/// other files.
std::string framework_name(const std::string& included);

/// Whether an #include names a header of GoogleTest, GoogleMock or RapidCheck.
bool is_framework_header(const std::string& included);

/// Whether any of `files` includes such a header whose usual name starts with `prefix`.
bool includes_framework(const FileSet& files, std::string_view prefix);

/// Removes a student's own tests and their copy of GoogleTest, which are no part of a solution.
/// Returns the tests' names.
std::vector<std::string> remove_own_tests(FileSet& files,
                                          const std::vector<std::string>& asked_for);

}  // namespace gradekit
