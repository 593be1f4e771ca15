#include "grading/result/scoring.hpp"

#include <algorithm>
#include <cmath>

namespace gradekit {
namespace {

double to_hundredths(double points) {
  return std::round(points * 100) / 100;
}

double score_of(double share, double points) {
  if (share >= 1) {
    return points;
  }
  // Rounding must never turn a failure into full marks.
  return std::max(0.0, std::min(to_hundredths(share * points), to_hundredths(points - 0.01)));
}

void apply_item(CheckResult& check, const RubricItem& entry) {
  check.title = entry.title;
  check.hidden = entry.hidden;
  check.extra_credit = entry.extra_credit;
  check.max_score = entry.points;
  check.score = score_of(check.share, entry.points);
  // A hint is about a wrong answer, and would mislead under a crash or a hang.
  check.hint = check.status == CheckStatus::failed ? entry.hint : "";
}

}  // namespace

void apply_rubric(Result& result, const Rubric& rubric) {
  result.assignment = rubric.name;
  result.title = rubric.title;
  result.withheld_points = rubric.withheld_points;
  result.adjustments.clear();
  result.score = result.max_score = result.extra_credit = result.max_extra_credit = 0;

  std::vector<CheckResult> in_rubric_order;
  for (const RubricItem& entry : rubric.checks) {
    const auto found = std::ranges::find(result.checks, entry.id, &CheckResult::id);
    if (found == result.checks.end()) {
      continue;
    }
    CheckResult& check = in_rubric_order.emplace_back(*found);
    apply_item(check, entry);
    for (CheckResult& other : result.without_hidden) {
      if (other.id == entry.id) {
        apply_item(other, entry);
      }
    }
    (entry.extra_credit ? result.extra_credit : result.score) += check.score;
    (entry.extra_credit ? result.max_extra_credit : result.max_score) += check.max_score;
  }
  result.checks = std::move(in_rubric_order);
  for (double* total :
       {&result.score, &result.max_score, &result.extra_credit, &result.max_extra_credit}) {
    *total = to_hundredths(*total);
  }
}

bool has_grade(const Result& result) {
  return result.status != ResultStatus::grader_error || !result.adjustments.empty();
}

bool is_undecided(CheckStatus status) {
  return status == CheckStatus::pending || status == CheckStatus::not_checked;
}

double points_with(const Result& result, CheckStatus status) {
  double points = 0;
  for (const CheckResult& check : result.checks) {
    points += check.status == status && !check.extra_credit ? check.max_score - check.score : 0;
  }
  return points;
}

double undecided_points(const Result& result) {
  return points_with(result, CheckStatus::pending) + points_with(result, CheckStatus::not_checked);
}

bool has_full_marks(const Result& result) {
  return result.status == ResultStatus::graded &&
         to_hundredths(result.score + undecided_points(result)) >= result.max_score;
}

}  // namespace gradekit
