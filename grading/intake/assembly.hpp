#pragma once

// The last step of intake: the chosen files, mended and laid out to be built.

#include "grading/intake/pile.hpp"
#include "grading/intake/submission.hpp"

namespace gradekit {

/// Calls `gather` to fill a pile, and makes a submission of it. Any Refusal becomes its `refusal`.
Submission assemble_submission(const std::function<void(Pile&)>& gather,
                               const Assignment& assignment);

}  // namespace gradekit
