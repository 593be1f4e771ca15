#pragma once

#include <functional>
#include <vector>

#include "harness/checks/generated/reference_answers.hpp"

namespace gradekit {

/// A few hundred of the inputs that shrinking may come to from those that `draw` gives for 0, 1, 2
/// and so on, the simplest first. They are the same on every machine.
std::vector<RecordedRuns::Smaller> smaller_inputs(const Description& description,
                                                  const std::function<Fields(int)>& draw);

}  // namespace gradekit
