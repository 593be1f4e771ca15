#pragma once

// Handing a submission's checks to their kinds. No points are given here.

#include "grading/pipeline/selection.hpp"
#include "harness/workbench/check_runner.hpp"

namespace gradekit {

/// What running a submission showed.
struct Examination {
  Build build;
  /// In the rubric's order. If it did not build, only those of Aspect::other.
  std::vector<Outcome> outcomes;
};

CheckRunner runner_for(const Assignment& assignment, const Workbench& submission,
                       const Selection& selection);

/// The first build that succeeds, with the warnings and notes of all that the selection needs. Or
/// else the first failure that a student may see.
Build build_for_checks(const Assignment& assignment, const Workbench& submission,
                       const Selection& selection);

/// The outcomes of the selected checks of a submission that has built. Their prerequisites are run
/// too, and a check whose prerequisite failed is skipped.
std::vector<Outcome> run_checks(const Assignment& assignment, const Workbench& submission,
                                const Selection& selection);

/// Skips a check whose prerequisite, which is among `all`, has failed, and extra credit not begun.
void skip_if_pointless(const RubricItem& check, Outcome& outcome, const std::vector<Outcome>& all);

/// Both steps.
Examination examine_on(const Assignment& assignment, const Workbench& submission,
                       const Selection& selection);

}  // namespace gradekit
