#pragma once

#include <string>
#include <vector>

#include "grading/pipeline/pipeline.hpp"

namespace gradekit {

/// A line of the reference. A solution that gets it wrong can still earn full marks.
struct UnreachedLine {
  Location location;
  std::string text;
  bool is_reached_in_part = false;  ///< It chooses, and some choice is never made
};

/// Runs the reference's checks once more, in a build that records what they reach.
std::vector<UnreachedLine> find_unreached_lines(const Pipeline& pipeline);

/// Empty if there are none.
std::string unreached_text(const std::vector<UnreachedLine>& lines);

}  // namespace gradekit
