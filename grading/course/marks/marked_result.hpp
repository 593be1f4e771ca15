#pragma once

#include <vector>

#include "grading/course/marks/standing.hpp"
#include "grading/course/policy/grade_adjustments.hpp"

namespace gradekit {

/// Not if the submission was refused, the grader failed, or a check that it depends on did.
bool can_be_marked(const Result& result, const std::string& check);

/// Where a note belongs in the submission as it is now. After a resubmission that is the nearest
/// line of the result's sources with the same text, or else no line.
Location place_now(const Mark& note, const Result& result, const std::string& version);

/// Replaces whatever marks the result had with these, and works out its totals again.
void apply_marks(Result& result, const std::vector<HandCheck>& checks, const History& history,
                 const std::string& version, const GradeAdjustments& adjustments);

}  // namespace gradekit
