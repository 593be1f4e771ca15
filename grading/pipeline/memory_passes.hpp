#pragma once

// Memory errors and unset values belong to no one kind of check, so they are dealt with here: by
// running checks of any kind again, on another build of the same submission.

#include "grading/assignment/assignment.hpp"
#include "harness/checks/memory/memory_kind.hpp"

namespace gradekit {

/// What `run` would return for `items`, but for this: a check that a sanitizer ended goes by its
/// answers if there is a `memory_errors` check; that check gets its verdict, for which all the
/// others are run; and a check that depends on an unset value fails, and says so.
std::vector<Outcome> run_minding_memory(const Assignment& assignment, const Workbench& submission,
                                        RubricItems items, const RunChecks& run);

}  // namespace gradekit
