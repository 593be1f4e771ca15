#pragma once

#include <vector>

#include "grading/pipeline/examination.hpp"

namespace gradekit {

/// If the submission could depend on chance, runs its first few failed checks again, and says in
/// the outcome of any that then passes that the program differs from run to run. No verdict
/// changes.
void note_failures_that_vary(const Assignment& assignment, const Workbench& submission,
                             const Selection& selection, std::vector<Outcome>& outcomes);

}  // namespace gradekit
