#pragma once

#include <optional>

#include "grading/authoring/validate/mutation.hpp"
#include "grading/authoring/validate/unreached.hpp"

namespace gradekit {

/// What `validate --format json` prints.
std::string validation_json(const Assignment& assignment, const std::vector<SampleRun>& runs,
                            const std::optional<MutationScore>& mutants,
                            const std::vector<UnreachedLine>& unreached = {});

}  // namespace gradekit
