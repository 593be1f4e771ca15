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

/// Whether an #include names a header of GoogleTest, GoogleMock, RapidCheck, Catch2 or doctest.
bool is_framework_header(const std::string& included);

/// "googletest", "catch2" or "doctest", for a header's usual name.
std::string framework_of_header(const std::string& usual);

/// Whether any of `files` includes such a header whose usual name starts with `prefix`.
bool includes_framework(const FileSet& files, std::string_view prefix);

/// Whether a file is itself part of a copy of one of those frameworks.
bool is_part_of_framework(const std::string& name);

/// Whether a header defines the macro that a home-made framework's tests start with.
bool is_home_made_framework(const std::string& text);

/// Whether a line starts with a macro such as TEST or TEST_CASE.
bool defines_tests(const std::string& text);

/// The macro, such as CATCH_CONFIG_MAIN, by which a file asks for the implementation of a framework
/// that is one header. Empty if it does not.
std::string implementation_macro(const std::string& text);

}  // namespace gradekit
