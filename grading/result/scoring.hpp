#pragma once

#include "grading/result/result.hpp"
#include "harness/model/rubric.hpp"

namespace gradekit {

/// Sets points, titles, hints and totals from the rubric and each check's `share`, and drops any
/// adjustments. It runs nothing, so it also brings a stored result up to a changed rubric.
void apply_rubric(Result& result, const Rubric& rubric);

/// After a grader's error there is none, unless the instructor has overridden it.
bool has_grade(const Result& result);

/// Whether it was graded and lost no point, extra credit aside.
bool has_full_marks(const Result& result);

}  // namespace gradekit
