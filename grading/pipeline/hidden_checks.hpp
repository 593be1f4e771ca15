#pragma once

// A student's code can turn a hidden input into a line number, a choice of mistake or a hang. So
// the public checks are run first and by themselves, as in a handout, and what a student reads of
// them comes from that run alone. The hidden checks then add nothing but points.

#include "grading/pipeline/examination.hpp"

namespace gradekit {

Assignment without_hidden_checks(Assignment assignment);

struct SplitExamination : Examination {
  /// Of the public checks, before the hidden ones were run. Empty if the assignment has none such.
  std::vector<Outcome> public_outcomes;
};

/// As examine_on, and failures are run again to see whether they vary.
SplitExamination examine_public_first(const Assignment& assignment, const Workbench& submission,
                                      const Selection& selection);

}  // namespace gradekit
