#pragma once

#include "harness/workbench/check_runner.hpp"

namespace gradekit {

/// Finds the checks whose outcome depends on memory that was never given a value, by running them
/// again with other values there. One that passed by accident then fails, and each says why.
/// `causes` are what the sanitizers found in each, even where its outcome goes by its answers.
void expose_unset_values(const CheckRunner& runner, RubricItems items,
                         std::vector<Outcome>& outcomes, const std::vector<FaultCause>& causes);

}  // namespace gradekit
