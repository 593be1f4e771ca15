#pragma once

#include <vector>

#include "harness/compile/build_plan.hpp"
#include "harness/compile/choice.hpp"

namespace gradekit {

/// Adds to `build` what its readers should know: each choice that was made among the student's
/// files, the compiler's warnings, and anything for the staff to look at.
void add_notes(const BuildPlan& plan, const std::vector<Unit>& units, const ChosenUnits& choice,
               Build& build);

}  // namespace gradekit
