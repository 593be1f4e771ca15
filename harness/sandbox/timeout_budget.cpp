#include "harness/sandbox/timeout_budget.hpp"

#include <algorithm>
#include <optional>

namespace gradekit {
namespace {

constexpr double shrinking_budget = 6;
constexpr double shrinking_share = 0.1;
// However many runs have been cut short, the next one gets this.
constexpr double least_in_known_loop = 0.04;
constexpr double least_elsewhere = 0.1;
constexpr double least_for_check = 1;
// A run or check that takes more of its limit than this is slow.
constexpr double slow_share = 0.1;

// The calls that led to a loop are the same in every sample, so it lies where they first differ.
std::optional<Loop> loop_of(const Activity& activity, const std::string& program) {
  // A program is linked at a fixed low address, and its libraries lie far above.
  constexpr std::uint64_t end_of_program = 1ULL << 32;
  std::optional<Loop> loop;
  for (std::size_t depth = 1; !loop || loop->low == loop->high; ++depth) {
    std::set<std::uint64_t> seen;
    for (CallStack stack : activity.samples) {
      std::erase_if(stack, [](std::uint64_t address) { return address >= end_of_program; });
      if (depth <= stack.size()) {
        seen.insert(stack[stack.size() - depth]);
      }
    }
    if (seen.empty()) {
      break;
    }
    loop = {program, *seen.begin(), *seen.rbegin()};
  }
  return loop;
}

}  // namespace

bool TimeoutBudget::is_low(const Limits& limits) const {
  return m_spent.hung_seconds >= limits.hang_seconds;
}

bool TimeoutBudget::is_used_up(const Limits& limits) const {
  return m_spent.hung_seconds >= 2 * limits.hang_seconds ||
         m_spent.slow_seconds >= limits.total_seconds;
}

// A quarter, an eighth, a twelfth: a thousand of these add up to less than two.
double TimeoutBudget::early_share() const {
  return 0.25 / (m_spent.cuts + 1);
}

void TimeoutBudget::ration(Allowance& allowance, const Limits& limits,
                           const std::string& program) const {
  if (is_used_up(limits)) {
    allowance.early = {std::max(early_share() * allowance.cpu_seconds, least_elsewhere),
                       std::max(early_share() * allowance.idle_seconds, least_elsewhere)};
    return;
  }
  if (!is_low(limits) && !m_is_shrinking) {
    return;
  }
  const double share =
      std::min(m_is_shrinking ? shrinking_share : 1, is_low(limits) ? early_share() : 1);
  const auto is_in_known_loop = [this, program](const Activity& activity) {
    const auto now = loop_of(activity, program);
    return now && std::ranges::any_of(m_spent.loops, [&](const Loop& known) {
             return known.program == program && known.low <= now->high && now->low <= known.high;
           });
  };
  // Asking a sleeping program where it is would wake it.
  allowance.early = {std::max(share * allowance.cpu_seconds, least_in_known_loop),
                     m_is_shrinking ? shrinking_share * allowance.idle_seconds : 0,
                     is_in_known_loop};
}

void TimeoutBudget::record(Stop stop, const Allowance& allowance, const Process& process,
                           const std::string& program) {
  const double seconds = process.last_wait_seconds();
  if (stop == Stop::done) {
    return;
  }
  if (stop == Stop::ended && process.ending().signal == 0) {
    m_spent.slow_seconds += seconds > slow_share * allowance.cpu_seconds ? seconds : 0;
  } else if (stop == Stop::cpu || stop == Stop::idle || stop == Stop::output) {
    const auto loop = loop_of(process.activity(), program);
    if (loop && stop != Stop::idle && !process.was_stopped_early()) {
      m_spent.loops.push_back(*loop);
    }
    record_hang(seconds, process.was_stopped_early());
  } else if (m_after_hang == AfterHang::runs_explain || m_is_shrinking) {
    m_spent.shrinking_seconds += seconds;
  } else {
    m_spent.slow_seconds += seconds;
  }
}

void TimeoutBudget::record_hang(double seconds, bool was_cut) {
  if (m_is_shrinking) {
    m_spent.shrinking_seconds += seconds;
  } else if (was_cut) {
    ++m_spent.cuts;
    ++m_cuts_in_check;
  } else {
    m_spent.hung_seconds += seconds;
  }
  m_is_shrinking = m_is_shrinking || m_after_hang == AfterHang::runs_explain;
}

double TimeoutBudget::check_seconds(const Limits& limits, const std::string& place) const {
  const double full = limits.check_cpu_seconds;
  const bool is_cut = is_used_up(limits) ||
                      ((is_low(limits) || m_is_shrinking) && m_spent.slow_places.contains(place));
  return is_cut ? std::min(full, std::max(early_share() * full, least_for_check)) : full;
}

void TimeoutBudget::record_slow_check(const Limits& limits, const std::string& place,
                                      double seconds) {
  m_spent.slow_places.insert(place);
  record_hang(seconds, seconds < limits.check_cpu_seconds);
}

void TimeoutBudget::record_calls(const Limits& limits, double seconds) {
  m_spent.slow_seconds += seconds > slow_share * limits.check_cpu_seconds ? seconds : 0;
}

bool TimeoutBudget::allows_shrinking() const {
  return m_spent.shrinking_seconds < shrinking_budget;
}

void TimeoutBudget::finish_check(Outcome& outcome) {
  if (m_cuts_in_check > 0 && went_wrong(outcome.status)) {
    outcome.needs_person = cut_short_notice;
    outcome.finding.message += " The check was cut short, as earlier ones had taken so long.";
  }
  m_cuts_in_check = 0;
  m_is_shrinking = false;
}

}  // namespace gradekit
