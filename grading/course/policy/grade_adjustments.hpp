#pragma once

#include <optional>
#include <string>
#include <vector>

#include "grading/course/policy/policy.hpp"
#include "grading/result/result.hpp"

namespace gradekit {

/// What a term's ledger does to one student's grade.
struct LedgerAdjustments {
  int late_days = 0;  ///< Spent here
  double waived = 0;  ///< The part of the late penalty that they pay for
  double recovered = 0;
  std::string retake;  ///< The reason for what is recovered
  /// For the student to read
  std::vector<std::string> statement;

  bool operator==(const LedgerAdjustments&) const = default;
};

/// What the policy does to one student's grade, whatever the checks say.
struct GradeAdjustments {
  std::vector<Adjustment> additions;  ///< Manual and tournament points
  double late_penalty = 0;
  std::string late_reason;
  std::optional<Override> override;
  bool excused = false;
  LedgerAdjustments ledger;
};

/// After the grace period. The policy must have a deadline.
int days_late(const Policy& policy, Instant due, Instant time);

/// Sets the penalty of a submission that came at `time` and was due at `due`, and returns how many
/// days late it is. The policy must have a deadline.
int charge_lateness(GradeAdjustments& adjustments, const Policy& policy, Instant due, Instant time);

/// Changes a result that is fresh from apply_rubric, and records each change in it. No grade falls
/// below zero. A grader's error has no grade to change, and takes only an override.
void apply_adjustments(Result& result, const GradeAdjustments& adjustments);

/// Takes back what apply_adjustments did.
void undo_adjustments(Result& result);

}  // namespace gradekit
