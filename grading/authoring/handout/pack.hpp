#pragma once

#include "grading/pipeline/pipeline.hpp"

namespace gradekit {

/// Writes the files that would be graded to `zip`, once it has read that zip back and built it.
/// Otherwise it prints why not and leaves any earlier zip alone. Returns whether it wrote.
bool pack_submission(const Submission& submission, const Assignment& assignment,
                     const Pipeline& pipeline, const fs::path& zip);

}  // namespace gradekit
