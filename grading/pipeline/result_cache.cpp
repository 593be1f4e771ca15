#include "grading/pipeline/result_cache.hpp"

#include <algorithm>

#include "grading/result/json.hpp"
#include "grading/result/scoring.hpp"
#include "harness/compile/cache.hpp"
#include "harness/util/digest.hpp"
#include "harness/util/error.hpp"

namespace gradekit {

Result grade_or_recall(const Grader& grader, const Assignment& assignment,
                       const Submission& submission, const Selection& selection) {
  const std::string key =
      "result-" + digest_of(grader.digest(), submission, selection, assignment.argument,
                            barrier_names(grader.harness().confinement()));
  if (const auto stored = Cache::get().read(key)) {
    try {
      Result result = result_from_json(*stored, key);
      apply_rubric(result, assignment);
      return result;
    } catch (const Error&) {
      // A damaged entry is replaced.
    }
  }
  Result result = grader.grade(submission, selection);
  // What could have been the machine's doing deserves another try.
  if (result.status == ResultStatus::graded &&
      std::ranges::count(result.checks, CheckStatus::timed_out, &CheckResult::status) == 0) {
    Cache::get().store(key, result_to_json(result));
  }
  return result;
}

}  // namespace gradekit
