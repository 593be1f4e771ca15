#include "grading/pipeline/result_cache.hpp"

#include <algorithm>

#include "grading/result/json.hpp"
#include "harness/toolchain/cache.hpp"
#include "harness/util/digest.hpp"
#include "harness/util/error.hpp"

namespace gradekit {

Result grade_through_cache(const Pipeline& pipeline, const Submission& submission,
                           const Selection& selection) {
  const std::string key =
      "result-" + digest_of(pipeline.digest(), submission, selection,
                            pipeline.assignment().argument,
                            barrier_names(pipeline.environment().confinement()));
  std::vector<Result> earlier;
  if (const auto stored = Cache::get().read(key)) {
    try {
      earlier.push_back(result_from_json(*stored, key));
    } catch (const Error&) {
      // A damaged entry is replaced.
    }
  }
  auto [result, was_reused] = pipeline.grade(submission, selection, std::move(earlier));
  // What could have been the machine's doing deserves another try.
  if (!was_reused && result.status == ResultStatus::graded &&
      std::ranges::count(result.checks, CheckStatus::timed_out, &CheckResult::status) == 0) {
    Cache::get().store(key, result_to_json(result));
  }
  return result;
}

}  // namespace gradekit
