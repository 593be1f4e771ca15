#pragma once

// Counting one program's work on the runs of one check.

#include <functional>

#include "harness/checks/cost/cost_check.hpp"
#include "harness/checks/cost/counter.hpp"
#include "harness/checks/cost/growth.hpp"

namespace gradekit {

/// Why the runs came to an end.
enum class CostVerdict {
  within,
  wrong,       ///< The last run crashed, or gave a wrong answer
  uncounted,   ///< The last run was right, but under valgrind it did not reach its end
  grows,       ///< See `fast_part`
  too_costly,  ///< Above the multiple of the reference's
  endless,     ///< Above what any one run may do
};

struct Measured {
  CostVerdict verdict = CostVerdict::within;
  std::vector<Profile> profiles;  ///< Of the runs that were started
  bool was_stopped = false;       ///< The last of them, so that its count is only a part
  bool answers_differ = false;    ///< Under valgrind, some run gave another than natively
  std::optional<FastPart> fast_part;

  std::vector<std::uint64_t> counts() const;
};

/// The sum of instructions, or the highest of peaks.
std::uint64_t overall(Measure measure, const std::vector<std::uint64_t>& counts);
/// The most that `cost` allows overall.
double allowed_cost(const CostRules& rules, const std::vector<std::uint64_t>& reference);

/// Does the runs in order, until one settles the verdict. `reference` has a count for each, or is
/// empty if this is the reference. `is_right` is asked about the native result of each run that is
/// not stopped.
Measured measure_runs(const CostRules& rules, const Counter& counter, const Limits& limits,
                      const std::vector<IoRun>& runs, const std::vector<std::uint64_t>& reference,
                      const std::function<bool(const IoRun&, const RunResult&)>& is_right);

}  // namespace gradekit
