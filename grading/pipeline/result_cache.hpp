#pragma once

#include "grading/pipeline/pipeline.hpp"

namespace gradekit {

/// Pipeline::grade for a command that has no results folder: the cache keeps the earlier result.
Result grade_through_cache(const Pipeline& pipeline, const Submission& submission,
                           const Selection& selection);

}  // namespace gradekit
