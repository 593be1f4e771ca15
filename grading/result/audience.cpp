#include "grading/result/audience.hpp"

#include "grading/result/scoring.hpp"

namespace gradekit {
namespace {

// Copies what may be seen, so that a field added later is hidden unless it is listed here.
CheckResult name_and_score(const CheckResult& check) {
  const bool tells_nothing = check.status == CheckStatus::passed || is_undecided(check.status);
  return {.id = check.id,
          .title = check.title,
          .status = tells_nothing ? check.status : CheckStatus::failed,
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
  const bool handed_back = audience == Audience::student && !result.sender.id.empty();
  return handed_back ? with_handout_replays(std::move(result)) : result;
}

Result with_handout_replays(Result result) {
  for (CheckResult& check : result.checks) {
    if (const auto only = check.replay.rfind(" --only "); only != std::string::npos) {
      check.replay.replace(0, only, "./check");
    }
  }
  return result;
}

}  // namespace gradekit
