#pragma once

// What a student could write to make a tool look away. Every line keeps its number.

#include <string>
#include <string_view>

namespace gradekit {

/// For the compiler and clang's tools. A macro can paste `_Pragma` together, so it is defined away.
constexpr const char* pragma_operator_off = "-D_Pragma(text)=";

/// Without NOLINT, pragmas that could hide a finding, `#line`, and tests for clang.
std::string without_silencers(std::string_view text);

/// With each "clang-format off" made an ordinary comment of the same length.
std::string without_format_switches(std::string_view text);

}  // namespace gradekit
