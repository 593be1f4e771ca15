#pragma once

#include <string>
#include <vector>

#include "grading/authoring/validate/validation.hpp"

namespace gradekit {

enum class Coverage { every_sample, some_samples };

/// What `validate` prints: a row for each run, each flaw in detail, and the totals.
std::string validation_text(const Assignment& assignment, const std::vector<SampleRun>& runs,
                            Coverage coverage);

}  // namespace gradekit
