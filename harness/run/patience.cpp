#include "harness/run/patience.hpp"

#include <algorithm>

namespace gradekit {
namespace {

constexpr double first_hangs_budget = 14;
constexpr double shrinking_budget = 6;
constexpr double reduced_share = 0.1;
constexpr double margin_over_slowest = 4;

}  // namespace

double Patience::share(const std::string& name, double limit_seconds) const {
  const auto found = m_history.find(name);
  const History history = found == m_history.end() ? History{} : found->second;
  if (!history.hung && m_first_hang_seconds < first_hangs_budget) {
    return 1;
  }
  return std::clamp(margin_over_slowest * history.slowest_success / limit_seconds, reduced_share,
                    1.0);
}

void Patience::record_success(const std::string& name, double seconds) {
  double& slowest = m_history[name].slowest_success;
  slowest = std::max(slowest, seconds);
}

void Patience::record_hang(const std::string& name, double seconds) {
  bool& hung = m_history[name].hung;
  (hung ? m_shrinking_seconds : m_first_hang_seconds) += seconds;
  hung = true;
}

void Patience::record_crash(double seconds) {
  m_shrinking_seconds += seconds;
}

bool Patience::allows_shrinking() const {
  return m_shrinking_seconds < shrinking_budget;
}

}  // namespace gradekit
