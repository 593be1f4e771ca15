#pragma once

// A file that nothing calls is either part of the solution or scratch. Its text tells which, since
// the answer must not change when it stops compiling: breaking it could otherwise raise a score.

#include <set>
#include <string>
#include <vector>

#include "harness/compile/build_plan.hpp"
#include "harness/compile/choice.hpp"

namespace gradekit {

/// Whether a unit that does not compile has a function that `other` defines.
bool seems_to_redefine(const BuildPlan& plan, const Unit& broken, const Unit& other);

/// Whether a student's unit has code that runs uncalled, and is no second copy of another unit.
bool registers_itself(const BuildPlan& plan, const Unit& unit, const std::vector<Unit>& units);

/// The student's files that nobody asked for, and that do nothing for this program.
std::set<std::string> scratch_files(const BuildPlan& plan, const std::vector<Unit>& units,
                                    const ChosenUnits& choice);

}  // namespace gradekit
