#pragma once

#include <vector>

#include "grading/intake/received_files.hpp"
#include "grading/intake/submission.hpp"

namespace gradekit {

/// The write-ups, pictures and build files among `sent` that are no part of the submission's files.
/// One that is beyond the limits becomes a small text file that says so.
FileSet attachments_among(const std::vector<SentFile>& sent, const Submission& submission);

}  // namespace gradekit
