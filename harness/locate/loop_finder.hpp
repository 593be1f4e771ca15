#pragma once

#include <optional>
#include <string_view>

namespace gradekit {

struct LineRange {
  int first = 0;
  int last = 0;
};

struct SourceLoop {
  LineRange lines;
  int head = 0;  ///< The line of its condition, or of its `for`
};

/// The innermost `for`, `while` or `do` in a source file that holds all of `lines`.
std::optional<SourceLoop> loop_around(std::string_view source, LineRange lines);

}  // namespace gradekit
