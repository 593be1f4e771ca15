#include "grading/pipeline/reference_gate.hpp"

#include <algorithm>

#include "grading/result/scoring.hpp"
#include "harness/compile/cache.hpp"
#include "harness/util/digest.hpp"
#include "harness/util/encoding.hpp"
#include "harness/util/error.hpp"

namespace gradekit {
namespace {

// The details stay out of it: a student may be reading, and the check may be hidden.
[[noreturn]] void reject(const std::string& fault, const Assignment& assignment,
                         Selection selection, const std::string& id) {
  selection.path = shown_path(assignment, assignment.reference);
  throw Error(
      "{}\nThis shows why: {}\nTo go on without a reference that passes, set "
      "'reference_must_pass = false' at the top of {}.",
      fault, replay_command(assignment, selection, id), shown_path(assignment, assignment.file));
}

}  // namespace

void require_reference_to_pass(const Grader& grader, const Assignment& assignment,
                               const Selection& selection) {
  if (!assignment.reference_must_pass) {
    return;
  }
  const auto key_of = [&](const std::string& id) {
    return "reference-passes-" +
           digest_of(grader.digest(), selection.seed.value_or(assignment.seed), id);
  };
  Selection untried{selection.seed};
  for (const Check* check : selected_checks(assignment, selection)) {
    if (!Cache::get().find(key_of(check->id))) {
      untried.only.push_back(check->id);
    }
  }
  if (untried.only.empty()) {
    return;
  }
  const Examination examination =
      grader.examine(solution_files(assignment, assignment.reference), untried);
  if (!examination.build.failure.empty()) {
    reject("the reference solution does not build", assignment, selection, untried.only.front());
  }
  for (const Outcome& outcome : examination.outcomes) {
    if (went_wrong(outcome.status)) {
      reject(fmt::format("{}: the reference solution fails the check '{}', so one of them is wrong",
                         std::ranges::find(assignment.checks, outcome.id, &Check::id)->where,
                         outcome.id),
             assignment, selection, outcome.id);
    }
    Cache::get().store(key_of(outcome.id), "passed");
  }
}

void withdraw_if_unfair(Result& result, const Grader& grader, const Assignment& assignment,
                        const Selection& selection) {
  Selection failed{selection.seed};
  for (const CheckResult& check : result.checks) {
    if (went_wrong(check.status)) {
      failed.only.push_back(check.id);
    }
  }
  // Checking the reference itself is how an instructor sees why it fails.
  std::error_code ignored;
  if (failed.only.empty() || fs::equivalent(selection.path, assignment.reference, ignored)) {
    return;
  }
  try {
    require_reference_to_pass(grader, assignment, failed);
  } catch (const Error& error) {
    result.status = ResultStatus::grader_error;
    result.message = printable(error.what());
    for (CheckResult& check : result.checks) {
      check = {check.id};
    }
    apply_rubric(result, assignment);
  }
}

}  // namespace gradekit
