#pragma once

// What a unit does before main starts and after it ends, by the compiler's assembly.

#include <string>
#include <vector>

#include "harness/compile/build_plan.hpp"

namespace gradekit {

/// Whether the initialisers or finalisers in `assembly`, which defines `symbols`, run a function of
/// the student's or the course's, or use what another of `units` defines. Those that `unit` merely
/// has from a header which others include too are not its own.
bool runs_uncalled(const std::string& assembly, const Symbols& symbols, const BuildPlan& plan,
                   const Unit& unit, const std::vector<Unit>& units);

}  // namespace gradekit
