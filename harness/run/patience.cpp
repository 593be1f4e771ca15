#include "harness/run/patience.hpp"

#include <algorithm>

namespace gradekit {
namespace {

constexpr double budget_seconds = 15;
constexpr double reduced_share = 0.1;
constexpr double margin_over_slowest = 4;

}  // namespace

double Patience::share(const std::string& name, double limit_seconds) const {
  const auto found = m_history.find(name);
  const History history = found == m_history.end() ? History{} : found->second;
  if (!history.hung && !worn_out()) {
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
  m_history[name].hung = true;
  m_hang_seconds += seconds;
}

bool Patience::worn_out() const {
  return m_hang_seconds >= budget_seconds;
}

}  // namespace gradekit
