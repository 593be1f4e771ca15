#pragma once

#include "grading/result/result.hpp"
#include "harness/model/rubric.hpp"

namespace gradekit {

/// Sets points, titles, hints and totals from the rubric and each check's `share`, and drops any
/// adjustments. It runs nothing, so it also brings a stored result up to a changed rubric.
void apply_rubric(Result& result, const Rubric& rubric);

/// After a grader's error there is none, unless the instructor has overridden it.
bool has_grade(const Result& result);

/// Marked later, or not checked here: its points are neither earned nor lost.
bool is_undecided(CheckStatus status);
/// What the checks with that status are worth, extra credit aside.
double points_with(const Result& result, CheckStatus status);
double undecided_points(const Result& result);

/// Whether it was graded and lost no point, extra credit and undecided checks aside.
bool has_full_marks(const Result& result);

}  // namespace gradekit
