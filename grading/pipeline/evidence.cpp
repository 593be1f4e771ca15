#include "grading/pipeline/evidence.hpp"

#include <algorithm>
#include <set>

#include "harness/explain/explainer.hpp"
#include "harness/util/digest.hpp"

namespace gradekit {
namespace {

constexpr int most_explained = 3;

// The check's own come first, as they differ least from the run that failed.
std::vector<RunRecord> passing_runs(const Assignment& assignment, const Outcome& failure,
                                    const std::vector<Outcome>& outcomes) {
  std::vector<RunRecord> runs;
  std::ranges::copy_if(failure.runs, std::back_inserter(runs), &RunRecord::passed);
  for (const Outcome& other : outcomes) {
    for (const RunRecord& run : other.runs) {
      if (run.passed &&
          assignment.kind_of_check.at(other.id) == assignment.kind_of_check.at(failure.id) &&
          std::ranges::count(runs, run.request, &RunRecord::request) == 0) {
        runs.push_back(run);
      }
    }
  }
  return runs;
}

// Where a traced run has corrected the line of a crash, so are the checks that were not traced.
void move_crashes(Result& result, const Assignment& assignment, const std::set<std::string>& traced,
                  const Location& from, const Location& to) {
  for (std::vector<CheckResult>* checks : {&result.checks, &result.without_hidden}) {
    for (CheckResult& check : *checks) {
      Location& place = check.finding.location;
      if (!traced.contains(check.id) && place.file == from.file && place.line == from.line &&
          (check.status == CheckStatus::crashed ||
           assignment.kind_of_check.at(check.id)->goes_by_other_outcomes())) {
        place = to;
      }
    }
  }
}

}  // namespace

void add_evidence(Result& result, const Assignment& assignment, const Workbench& submission,
                  const Selection& selection, const SplitExamination& examination) {
  const bool has_hidden = std::ranges::any_of(assignment.checks, &RubricItem::hidden);
  const std::vector<Outcome>& outcomes =
      has_hidden ? examination.public_outcomes : examination.outcomes;
  int left = selection.verdicts_only ? 0 : most_explained;
  std::set<std::string> traced;
  for (const Outcome& outcome : outcomes) {
    CheckResult& check = *std::ranges::find(result.checks, outcome.id, &CheckResult::id);
    const auto alone = std::ranges::find(result.without_hidden, outcome.id, &CheckResult::id);
    CheckResult& shown = alone != result.without_hidden.end() ? *alone : check;
    const bool is_explained = shown.not_started || !shown.follows.empty() || !shown.mistake.empty();
    if (!went_wrong(outcome.status) || outcome.runs.empty() || (is_explained && !selection.trace) ||
        left-- <= 0) {
      continue;
    }
    const bool is_same = digest_of(shown.finding) == digest_of(check.finding);
    shown.finding =
        with_evidence(submission, {*assignment.kind_of_check.at(outcome.id), outcome,
                                   passing_runs(assignment, outcome, outcomes), result.warnings,
                                   selection.seed.value_or(assignment.seed), selection.trace});
    if (is_same) {
      check.finding = shown.finding;
    }
    traced.insert(outcome.id);
    if (outcome.status == CheckStatus::crashed && outcome.finding.location.line > 0) {
      move_crashes(result, assignment, traced, outcome.finding.location, shown.finding.location);
    }
  }
}

}  // namespace gradekit
