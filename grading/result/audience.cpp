#include "grading/result/audience.hpp"

namespace gradekit {
namespace {

// Copies what may be seen, so that a field added later is hidden unless it is listed here.
CheckResult name_and_score(const CheckResult& check) {
  return {.id = check.id,
          .title = check.title,
          .status = check.status == CheckStatus::passed ? CheckStatus::passed : CheckStatus::failed,
          .share = check.max_score > 0 ? check.score / check.max_score : 0,
          .score = check.score,
          .max_score = check.max_score,
          .hidden = true,
          .extra_credit = check.extra_credit};
}

}  // namespace

Result for_audience(Result result, Audience audience) {
  for (CheckResult& check : result.checks) {
    if (check.hidden && audience == Audience::student) {
      check = name_and_score(check);
    }
  }
  return result;
}

}  // namespace gradekit
