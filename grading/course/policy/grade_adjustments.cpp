#include "grading/course/policy/grade_adjustments.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "harness/util/text.hpp"

namespace gradekit {
namespace {

constexpr std::string_view cap_remark = "; penalty capped";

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

int charge_lateness(GradeAdjustments& adjustments, const Policy& policy, Instant due,
                    Instant time) {
  const Deadline& deadline = *policy.deadline;
  const int days = days_late(policy, due, time);
  if (days == 0) {
    return 0;
  }
  const double uncapped = days * deadline.penalty_per_day;
  adjustments.late_penalty = std::min(uncapped, deadline.penalty_cap.value_or(uncapped));
  adjustments.late_reason = fmt::format("{} late: submitted {}, due {}{}",
                                        count_of(static_cast<std::size_t>(days), "day"),
                                        clock_time(time, policy.zone), clock_time(due, policy.zone),
                                        adjustments.late_penalty < uncapped ? cap_remark : "");
  return days;
}

void apply_adjustments(Result& result, const GradeAdjustments& adjustments) {
  if (adjustments.excused) {
    adjust(result, {"excused", 0, false, "this assignment does not count for you"});
    return;
  }
  if (result.status != ResultStatus::grader_error) {
    const LedgerAdjustments& ledger = adjustments.ledger;
    for (const Adjustment& addition : adjustments.additions) {
      adjust(result, addition);
    }
    if (const double penalty = adjustments.late_penalty - ledger.waived; penalty > 1e-9) {
      std::string reason = adjustments.late_reason;
      if (ledger.late_days > 0) {
        // Days are spent only if they bring the penalty below its cap.
        reason = replace_all(reason, cap_remark, "") + "; " +
                 count_of(static_cast<std::size_t>(ledger.late_days), "late day") + " spent";
      }
      const double taken = -adjust(result, {"late", -penalty, false, reason});
      const double rest = to_hundredths(penalty - taken);
      if (rest > 0 && result.extra_credit > 0) {
        adjust(result, {"late", -rest, true, reason});
      }
    }
    if (ledger.recovered > 0) {
      adjust(result, {"retake", ledger.recovered, false, ledger.retake});
    }
  }
  if (const auto& set = adjustments.override) {
    adjust(result, {"override", set->score - result.score, false, set->reason});
    if (set->extra_credit != result.extra_credit) {
      adjust(result, {"override", set->extra_credit - result.extra_credit, true, set->reason});
    }
  }
}

void undo_adjustments(Result& result) {
  for (const Adjustment& adjustment : std::exchange(result.adjustments, {})) {
    double& total = adjustment.extra_credit ? result.extra_credit : result.score;
    total = to_hundredths(total - adjustment.points);
  }
}

}  // namespace gradekit
