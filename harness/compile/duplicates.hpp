#pragma once

// Names that two files of one program define. The linker is told to take the first, since one
// definition is seen twice when a source or a header with definitions is included. All other
// cases are settled here, before it runs.

#include <string>
#include <vector>

#include "harness/compile/build_plan.hpp"
#include "harness/compile/choice.hpp"

namespace gradekit {

/// Throws a BuildFailure if two of the student's files define one name but `main`, and nothing says
/// which is meant.
void require_single_definitions(const Compiler& compiler, const BuildPlan& plan,
                                const std::vector<Unit>& units, const ChosenUnits& choice);

/// The units' objects. Where the course's or a test's file has a definition of its own for a name
/// that the student defines too, it is renamed there, so that each side keeps its own. The tests'
/// main wins over any other.
std::vector<std::string> objects_kept_apart(const Compiler& compiler, const BuildPlan& plan,
                                            const Units& units);

}  // namespace gradekit
