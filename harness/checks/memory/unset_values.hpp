#pragma once

#include "harness/checks/memory/memory_kind.hpp"

namespace gradekit {

/// Finds the checks whose outcome depends on memory that was never given a value, by running them
/// again with another value there. One that passed by luck then fails, and each names the variable.
/// `warned` is Build::maybe_unset. A submission that passes, and in which nothing looks unset, is
/// not run again.
void expose_unset_values(const Workbench& submission, RubricItems items,
                         const std::vector<LineNote>& warned, std::vector<Outcome>& outcomes,
                         const RunChecks& run);

}  // namespace gradekit
