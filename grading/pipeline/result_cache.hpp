#pragma once

#include "grading/pipeline/pipeline.hpp"

namespace gradekit {

/// Grader::grade, unless the cache holds the result of the very same submission, checks, compiler
/// and gradekit.
Result grade_or_recall(const Grader& grader, const Assignment& assignment,
                       const Submission& submission, const Selection& selection);

}  // namespace gradekit
