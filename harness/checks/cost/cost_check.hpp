#pragma once

// The keys `grows`, `cost` and `measure`, and the inputs that a check with them is measured on.

#include <optional>
#include <string>
#include <vector>

#include "harness/checks/cost/profile.hpp"
#include "harness/checks/generated/generated_check.hpp"

namespace gradekit {

struct GrowthRule {
  std::string with;     ///< The value that is the input's size
  std::string at_most;  ///< "n log n"
  int power = 0;
  std::vector<std::int64_t> sizes;
};

/// At least one of `grows` and `multiple` is set.
struct CostRules {
  Measure measure = Measure::instructions;
  std::optional<GrowthRule> grows;
  std::optional<double> multiple;  ///< Of the reference's count
  std::string where;               ///< "file:line", for errors
};

/// `generated` is null if the check's runs are written out.
CostRules read_cost_rules(const Table& entry, const GeneratedCheck* generated,
                          const AssignmentFile& file);

/// One for each size, or for each trial if there are no sizes. They are the same on every machine.
std::vector<Invocation> measured_inputs(const CostRules& rules, const GeneratedCheck& generated,
                                        const std::string& id, std::uint64_t seed);

}  // namespace gradekit
