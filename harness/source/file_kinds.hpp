#pragma once

// What counts as a source, a header or a build file, going by its name. An ending may be in either
// letter case.

#include <string>
#include <string_view>

namespace gradekit {

/// In lower case and with its dot, or empty.
std::string extension_of(std::string_view path);

/// Of C or C++.
bool is_source_name(std::string_view path);
/// To a compiler, "a.C" is C++.
bool is_c_source_name(std::string_view path);
bool is_header_name(std::string_view path);
/// A source or a header.
bool is_code_name(std::string_view path);

/// One that make reads without being told to.
bool is_makefile_name(std::string_view path);
/// That, or any other of make's or CMake's, or a shell script.
bool is_build_file_name(std::string_view path);

}  // namespace gradekit
