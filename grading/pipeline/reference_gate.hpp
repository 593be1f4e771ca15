#pragma once

#include "grading/pipeline/pipeline.hpp"

namespace gradekit {

/// A check that the reference fails would take points from correct solutions. Throws an Error that
/// names the first such check of `selection`. Passes are cached, so this seldom runs anything.
void require_reference_to_pass(const Grader& grader, const Assignment& assignment,
                               const Selection& selection = {});

/// Turns `result` into a grader's error if the reference also fails a check that it failed.
void withdraw_if_unfair(Result& result, const Grader& grader, const Assignment& assignment,
                        const Selection& selection);

}  // namespace gradekit
