#include "grading/result/audience.hpp"

#include <algorithm>
#include <utility>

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
          .extra_credit = check.extra_credit,
          .by_hand = check.by_hand};
}

// `alone` is `check` as it would be without the hidden ones.
CheckResult with_points_of(const CheckResult& check, CheckResult alone) {
  if (alone.status == CheckStatus::passed && check.status != CheckStatus::passed) {
    alone.status = CheckStatus::failed;
    alone.finding = {"Your code passes this in the public checks, but not in the hidden ones."};
    alone.hint = check.hint;
  }
  alone.share = check.share;
  alone.score = check.score;
  return alone;
}

}  // namespace

Result for_audience(Result result, Audience audience) {
  if (audience == Audience::instructor) {
    return result;
  }
  if (result.status == ResultStatus::grader_error) {
    result.message = result.public_message;
  }
  for (CheckResult& check : result.checks) {
    const auto alone = std::ranges::find(result.without_hidden, check.id, &CheckResult::id);
    if (check.hidden) {
      check = name_and_score(check);
      // They are digests of the hidden checks too.
      result.provenance.assignment_digest = result.provenance.grader_digest = "";
    } else if (alone != result.without_hidden.end()) {
      check = with_points_of(check, *alone);
    }
    check.needs_person.clear();
  }
  result.without_hidden.clear();
  return result.sender.id.empty() ? result : with_handout_replays(std::move(result));
}

Result before_hidden_points(Result result) {
  for (const CheckResult& alone : std::exchange(result.without_hidden, {})) {
    std::ranges::replace_if(
        result.checks, [&](const CheckResult& check) { return check.id == alone.id; }, alone);
  }
  return result;
}

Result with_handout_replays(Result result) {
  for (std::vector<CheckResult>* checks : {&result.checks, &result.without_hidden}) {
    for (CheckResult& check : *checks) {
      if (const auto only = check.replay.rfind(" --only "); only != std::string::npos) {
        check.replay.replace(0, only, "./check");
      }
    }
  }
  return result;
}

}  // namespace gradekit
