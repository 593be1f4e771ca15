#pragma once

#include <functional>

#include "grading/intake/submission.hpp"

namespace gradekit {

/// Calls `check` now, and again whenever a save changes what would be graded, until the process is
/// interrupted or `check` throws.
[[noreturn]] void watch_submission(const fs::path& path, const Assignment& assignment,
                                   const std::function<void(const Submission&)>& check);

}  // namespace gradekit
