#include "harness/sandbox/timeout_budget.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "harness/util/text.hpp"

namespace gradekit {
namespace {

constexpr double shrinking_budget = 6;
constexpr double shrinking_share = 0.1;
// However many runs have been cut short, the next one gets this.
constexpr double least_in_known_loop = 0.04;
constexpr double least_elsewhere = 0.1;

}  // namespace

// The next run's even share of the time that is left for repeated hangs.
double TimeoutBudget::slice(const Limits& limits) const {
  constexpr std::size_t runs_assumed = 4;
  const double seconds =
      m_is_shrinking ? std::min(shrinking_budget, limits.hang_seconds) : limits.hang_seconds;
  return (seconds - m_repeated_seconds) /
         static_cast<double>(m_runs_left > 0 ? m_runs_left : runs_assumed);
}

bool TimeoutBudget::has_hung_in(const Activity& activity, const std::string& program) const {
  const auto now = loop_of(activity, program);
  return now && std::ranges::any_of(m_loops, [&](const Loop& known) {
           return known.program == program && known.low <= now->high && now->low <= known.high;
         });
}

void TimeoutBudget::for_each_run(std::size_t count, const Limits& limits,
                                 const std::function<bool(std::size_t)>& run) {
  std::vector<std::pair<std::size_t, double>> cut;  // With the time that each had
  bool goes_on = true;
  for (std::size_t i = 0; i < count && goes_on; ++i) {
    m_runs_left = count - i;
    m_was_cut = false;
    const double seconds = std::max(slice(limits), least_in_known_loop);
    goes_on = run(i);
    if (m_was_cut) {
      cut.emplace_back(i, seconds);
    }
  }
  m_runs_left = m_runs_cut = cut.size();
  for (const auto& [i, seconds] : cut) {
    if (!m_is_shrinking && slice(limits) > 2 * seconds) {
      run(i);
      m_runs_cut -= m_was_cut ? 0 : 1;
    }
    --m_runs_left;
  }
}

void TimeoutBudget::ration(Allowance& allowance, const Limits& limits,
                           const std::string& program) const {
  const auto share_of = [&](double limit, double least) {
    return std::max(std::min(slice(limits), m_is_shrinking ? shrinking_share * limit : limit),
                    least);
  };
  EarlyStop& early = allowance.early;
  const bool is_used_up = m_hung_seconds >= limits.total_seconds;
  if (is_used_up) {
    early.cpu_seconds = share_of(allowance.cpu_seconds, least_elsewhere);
  } else if (!m_loops.empty()) {
    early.cpu_seconds = share_of(allowance.cpu_seconds, least_in_known_loop);
    early.applies = [this, program](const Activity& now) { return has_hung_in(now, program); };
  }
  // Asking a sleeping program where it is would wake it, so all sleeps count as one place.
  if (is_used_up || m_has_hung_asleep) {
    early.idle_seconds = share_of(allowance.idle_seconds, least_elsewhere);
  }
}

void TimeoutBudget::record(Stop stop, const Process& process, const std::string& program) {
  const double seconds = process.last_wait_seconds();
  const bool has_hung = stop == Stop::cpu || stop == Stop::idle || stop == Stop::output;
  const bool has_finished =
      stop == Stop::done || (stop == Stop::ended && process.ending().signal == 0);
  m_was_cut = process.was_stopped_early();
  if (!has_finished && (m_is_shrinking || (!has_hung && m_after_hang == AfterHang::runs_explain))) {
    m_shrinking_seconds += seconds;
  }
  if (!has_hung) {
    return;
  }
  m_hung_seconds += seconds;
  if (m_was_cut ||
      (stop == Stop::idle ? m_has_hung_asleep : has_hung_in(process.activity(), program))) {
    m_repeated_seconds += seconds;
  } else if (stop == Stop::idle) {
    m_has_hung_asleep = true;
  } else if (const auto loop = loop_of(process.activity(), program)) {
    m_loops.insert(*loop);
  }
  m_is_shrinking = m_is_shrinking || m_after_hang == AfterHang::runs_explain;
}

bool TimeoutBudget::allows_shrinking() const {
  return m_shrinking_seconds < shrinking_budget;
}

void TimeoutBudget::note_cuts(Outcome& outcome) const {
  if (m_runs_cut == 0) {
    return;
  }
  outcome.finding.message +=
      fmt::format(" {} cut short, as an earlier run of this check had hung.",
                  count_of(m_runs_cut, "run") + (m_runs_cut == 1 ? " was" : " were"));
  if (m_after_hang == AfterHang::runs_count) {
    outcome.needs_person =
        "The program hangs in this check, so some of its runs were cut short, and one that was "
        "only slow would have lost its share. A larger 'hang_seconds' gives them longer.";
  }
}

TimeoutBudget TimeoutBudget::for_next_check() const {
  TimeoutBudget next(m_after_hang);
  next.m_shrinking_seconds = m_shrinking_seconds;
  return next;
}

}  // namespace gradekit
