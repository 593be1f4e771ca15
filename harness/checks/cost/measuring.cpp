#include "harness/checks/cost/measuring.hpp"

#include <algorithm>
#include <numeric>

namespace gradekit {
namespace {

// What stands for the limit on CPU time. It is far above what a constant factor explains.
double most_instructions(const CostRules& rules, const Limits& limits,
                         const std::vector<std::uint64_t>& reference, std::size_t run) {
  constexpr double instructions_a_second = 5e8;
  constexpr double largest_constant = 200;
  const double by_time = limits.program_cpu_seconds * instructions_a_second;
  if (reference.empty()) {
    return 2 * by_time;
  }
  return rules.multiple ? allowed_cost(rules, reference)
                        : std::max(by_time, largest_constant * static_cast<double>(reference[run]));
}

// Whether the count is of only a part of the work that the native run did.
bool ends_early(const IoRun& run, const CountedRun& result) {
  return result.under_valgrind.fault ||
         (accepts_exit_code(run, result.native.run.exit_code) &&
          !accepts_exit_code(run, result.under_valgrind.run.exit_code));
}

}  // namespace

std::vector<std::uint64_t> Measured::counts() const {
  std::vector<std::uint64_t> totals;
  std::ranges::transform(profiles, std::back_inserter(totals), &Profile::total);
  return totals;
}

std::uint64_t overall(Measure measure, const std::vector<std::uint64_t>& counts) {
  return measure == Measure::heap ? std::ranges::max(counts)
                                  : std::accumulate(counts.begin(), counts.end(), std::uint64_t{0});
}

double allowed_cost(const CostRules& rules, const std::vector<std::uint64_t>& reference) {
  // A reference may need no heap at all, and a string or two is no fault.
  const std::uint64_t least = rules.measure == Measure::heap ? 16 << 10 : 0;
  return *rules.multiple * static_cast<double>(std::max(overall(rules.measure, reference), least));
}

Measured measure_runs(const CostRules& rules, const Counter& counter, const Limits& limits,
                      const std::vector<IoRun>& runs, const std::vector<std::uint64_t>& reference,
                      const std::function<bool(const IoRun&, const RunResult&)>& is_right) {
  Measured measured;
  for (std::size_t i = 0; i < runs.size() && measured.verdict == CostVerdict::within; ++i) {
    const double most = most_instructions(rules, limits, reference, i);
    Profile& profile = measured.profiles.emplace_back();
    const auto is_too_much = [&] {
      if (rules.grows) {
        measured.fast_part = find_fast_part(rules.grows->power, rules.measure, rules.grows->sizes,
                                            measured.profiles);
      }
      if (measured.fast_part) {
        measured.verdict = CostVerdict::grows;
      } else if (rules.multiple && !reference.empty() &&
                 static_cast<double>(overall(rules.measure, measured.counts())) >
                     allowed_cost(rules, reference)) {
        measured.verdict = CostVerdict::too_costly;
      } else if (rules.measure != Measure::heap && static_cast<double>(profile.total) > most) {
        measured.verdict = CostVerdict::endless;
      }
      return measured.verdict != CostVerdict::within;
    };
    const std::optional<CountedRun> result = counter.count(runs[i], most, profile, is_too_much);
    if (!result) {
      measured.was_stopped = true;
    } else if (!is_right(runs[i], result->native)) {
      measured.verdict = CostVerdict::wrong;
    } else if (ends_early(runs[i], *result)) {
      measured.verdict = CostVerdict::uncounted;
    } else {
      const ProgramRun& native = result->native.run;
      const ProgramRun& counted = result->under_valgrind.run;
      measured.answers_differ |= native.output != counted.output || native.files != counted.files;
      is_too_much();
    }
  }
  return measured;
}

}  // namespace gradekit
