#pragma once

// The last step of intake: the chosen files, mended and laid out to be built.

#include "grading/intake/received_files.hpp"
#include "grading/intake/submission.hpp"

namespace gradekit {

/// Makes a submission of the files that `gather` adds. Any Refusal becomes its `refusal`.
Submission prepare_submission(const std::function<void(ReceivedFiles&)>& gather,
                              const Assignment& assignment);

}  // namespace gradekit
