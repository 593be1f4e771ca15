#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "harness/model/outcome.hpp"
#include "harness/util/files.hpp"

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

/// The loop of a function, if it and all in `sources` that it could call have just one.
std::optional<Location> only_loop_within(const FileSet& sources, const std::string& function);

}  // namespace gradekit
