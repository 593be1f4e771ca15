#pragma once

// Why a submission does not build, and the words for it.

#include <functional>
#include <string>
#include <vector>

#include "harness/compile/build_plan.hpp"
#include "harness/compile/linker.hpp"
#include "harness/compile/scratch.hpp"

namespace gradekit {

/// Adds those at lines that `list` does not have yet, up to the number that a report shows.
void append_diagnostics(std::vector<Diagnostic>& list, const std::vector<Diagnostic>& more);

/// Throws a BuildFailure with the errors of the units that failed and that `matter`, if there are
/// any. Throws an Error for one that has nothing of the student's in it.
void require_compiled(const BuildPlan& plan, const std::vector<Unit>& units,
                      const std::function<bool(const Unit&)>& matter);

/// No other main may take the place of one that does not compile, or of one with an equal claim.
void require_rightful_main(const BuildPlan& plan, const std::vector<Unit>& units,
                           const ChosenUnits& choice);

/// A file that does not compile was no stray, if it defines what the program lacks. But what stands
/// beside a broken main costs only the checks that call it, if there is any other work: the fault
/// is then returned, and not thrown.
BuildFault require_nothing_lost(const BuildPlan& plan, const std::vector<Unit>& units,
                                const Outlines& outlines, const ChosenUnits& choice,
                                const Linked& linked);

/// "a.cpp:3: expected ';'", for a unit that failed.
std::string first_error(const BuildPlan& plan, const Unit& unit);

/// Why the function has no definition in a program made of some of `units`, and the remedy, in two
/// sentences. Just its name, if the student has not written it.
std::string why_undefined(const BuildPlan& plan, const std::vector<Unit>& units,
                          const std::string& symbol);

BuildFailure does_not_link(std::vector<Diagnostic> errors);
BuildFailure link_failure(const Linked& linked);

}  // namespace gradekit
