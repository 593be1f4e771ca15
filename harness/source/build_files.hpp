#pragma once

// The files that say how a project is built, going by their names.

#include <string_view>

namespace gradekit {

/// One that make reads without being told to.
bool is_makefile_name(std::string_view path);
/// That, or any other of make's or CMake's, or a shell script.
bool is_build_file_name(std::string_view path);

}  // namespace gradekit
