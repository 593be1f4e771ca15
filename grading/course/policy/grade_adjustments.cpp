#include "grading/course/policy/grade_adjustments.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "harness/util/text.hpp"

namespace gradekit {
namespace {

double to_hundredths(double points) {
  // Adding zero turns -0 into 0.
  return std::round(points * 100) / 100 + 0.0;
}

// Returns the points that it really added.
double adjust(Result& result, Adjustment adjustment) {
  double& total = adjustment.extra_credit ? result.extra_credit : result.score;
  adjustment.points = to_hundredths(std::max(adjustment.points, -total));
  total = to_hundredths(total + adjustment.points);
  return result.adjustments.emplace_back(std::move(adjustment)).points;
}

}  // namespace

int days_late(const Policy& policy, Instant due, Instant time) {
  return days_after(due, time - std::chrono::minutes(policy.deadline->grace_minutes), policy.zone);
}

bool charge_lateness(GradeAdjustments& adjustments, const Policy& policy, Instant due,
                     Instant time) {
  const Deadline& deadline = *policy.deadline;
  const int days = days_late(policy, due, time);
  if (days == 0) {
    return false;
  }
  const double uncapped = days * deadline.penalty_per_day;
  adjustments.late_penalty = std::min(uncapped, deadline.penalty_cap.value_or(uncapped));
  const auto clock = [&](Instant instant) {
    return cctz::format("%Y-%m-%d %H:%M:%S %Z", instant, policy.zone);
  };
  adjustments.late_reason = fmt::format(
      "{} late: submitted {}, due {}{}", count_of(static_cast<std::size_t>(days), "day"),
      clock(time), clock(due), adjustments.late_penalty < uncapped ? "; penalty capped" : "");
  return true;
}

void apply_adjustments(Result& result, const GradeAdjustments& adjustments) {
  if (result.status != ResultStatus::grader_error) {
    for (const Adjustment& addition : adjustments.additions) {
      adjust(result, addition);
    }
    if (adjustments.late_penalty > 0) {
      const double taken =
          -adjust(result, {"late", -adjustments.late_penalty, false, adjustments.late_reason});
      const double rest = to_hundredths(adjustments.late_penalty - taken);
      if (rest > 0 && result.extra_credit > 0) {
        adjust(result, {"late", -rest, true, adjustments.late_reason});
      }
    }
  }
  if (const auto& set = adjustments.override) {
    adjust(result, {"override", set->score - result.score, false, set->reason});
    if (set->extra_credit != result.extra_credit) {
      adjust(result, {"override", set->extra_credit - result.extra_credit, true, set->reason});
    }
  }
}

}  // namespace gradekit
