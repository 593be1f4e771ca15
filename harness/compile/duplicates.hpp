#pragma once

// Names that two files of one program define. The linker is told to take the first, since one
// definition is seen twice when a source or a header with definitions is included. All other
// cases are settled here, before it runs.

#include <string>
#include <vector>

#include "harness/compile/build_plan.hpp"

namespace gradekit {

/// One error for each name that both units define, unless they have it from the same file. The
/// name `main` is left to the caller.
std::vector<Diagnostic> conflicts_between(const Compiler& compiler, const Unit& first,
                                          const Unit& second);

/// The units' objects. Where the course's or a test's file has a definition of its own for a name
/// that the student defines too, it is renamed there, so that each side keeps its own. The tests'
/// main wins over any other.
std::vector<std::string> objects_kept_apart(const Compiler& compiler, const BuildPlan& plan,
                                            const Units& units);

}  // namespace gradekit
