#pragma once

// What a student could write to make a tool look away. Every line keeps its number.

#include <string>
#include <string_view>

namespace gradekit {

/// Without NOLINT, pragmas that could hide a finding, `#line`, and tests for clang.
std::string without_silencers(std::string_view text);

/// With each "clang-format off" made an ordinary comment of the same length.
std::string without_format_switches(std::string_view text);

}  // namespace gradekit
