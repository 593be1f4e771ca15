#pragma once

#include <string>

#include "grading/assignment/assignment.hpp"

namespace gradekit {

/// The assignment that was named, or else that of the handout which this program came in, which
/// `submission` is in, or which the current folder is in.
Assignment assignment_at_hand(const std::string& named, const fs::path& submission);

}  // namespace gradekit
