#pragma once

#include "harness/checks/cost/measuring.hpp"

namespace gradekit {

/// The counts, the growth in words and a plot, for any verdict but `wrong` and `uncounted`.
Finding describe_cost(const CostRules& rules, const Measured& measured,
                      const std::vector<std::uint64_t>& reference);

/// Adds the student's function and line at which the work grows fastest, or is greatest.
void add_hot_spot(Outcome& outcome, const CostRules& rules, const Measured& measured,
                  const BuildEnvironment& environment, const Build& build);

}  // namespace gradekit
