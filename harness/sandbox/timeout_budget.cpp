#include "harness/sandbox/timeout_budget.hpp"

#include <algorithm>

namespace gradekit {
namespace {

constexpr double first_hangs_budget = 14;
constexpr double shrinking_budget = 6;
constexpr double reduced_share = 0.1;
constexpr double hopeless_share = 0.025;
constexpr int hopeless_hangs = 3;
constexpr double margin_over_slowest = 4;

}  // namespace

double TimeoutBudget::share(const std::string& name, double limit_seconds) const {
  const auto found = m_history.find(name);
  const History history = found == m_history.end() ? History{} : found->second;
  if (history.hangs == 0 && m_first_hang_seconds < first_hangs_budget) {
    return 1;
  }
  if (history.hangs >= hopeless_hangs && !history.has_ended) {
    return hopeless_share;
  }
  return std::clamp(margin_over_slowest * history.slowest_success / limit_seconds, reduced_share,
                    1.0);
}

void TimeoutBudget::record_success(const std::string& name, double seconds) {
  History& history = m_history[name];
  history.has_ended = true;
  history.slowest_success = std::max(history.slowest_success, seconds);
}

void TimeoutBudget::record_hang(const std::string& name, double seconds) {
  int& hangs = m_history[name].hangs;
  (hangs > 0 ? m_shrinking_seconds : m_first_hang_seconds) += seconds;
  ++hangs;
}

void TimeoutBudget::record_crash(double seconds) {
  m_shrinking_seconds += seconds;
}

bool TimeoutBudget::allows_shrinking() const {
  return m_shrinking_seconds < shrinking_budget;
}

}  // namespace gradekit
