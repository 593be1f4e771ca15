#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <algorithm>
#include <cmath>

#include "grading/course/term/late_days.hpp"

namespace gradekit {
namespace {

using State = TermWork::State;

TermWork late_work(int day, int days_late, double points = 10) {
  return {.state = State::submitted,
          .due = Instant(std::chrono::hours(24 * day)),
          .days_late = days_late,
          .points = points,
          .max_score = 10,
          .penalty_per_day = 2};
}

int any_below(int end) {
  return *rc::gen::resize(100, rc::gen::inRange(0, end));
}

struct AnyTerm {
  std::vector<TermWork> work;
  int bank = any_below(7);
  int cap = any_below(5);

  // No two are due at once.
  AnyTerm() {
    for (int index = any_below(7); index >= 0; --index) {
      TermWork one = late_work(any_below(20) * 10 + index, any_below(6), any_below(11));
      one.state = any_below(3) > 0 ? State::submitted : static_cast<State>(any_below(4));
      one.penalty_per_day = any_below(5) * 1.25;
      one.penalty_cap = any_below(3) == 0 ? std::optional<double>(any_below(6)) : std::nullopt;
      work.push_back(one);
    }
  }

  Account settled() const { return settle_account(work, bank, cap); }
  std::size_t any_place() const {
    return static_cast<std::size_t>(any_below(static_cast<int>(work.size())));
  }
};

// The assignment's own rule, for work that is so many days late.
double plain_grade(const TermWork& work, int days) {
  const double penalty = std::min(days * work.penalty_per_day, work.penalty_cap.value_or(1e9));
  return work.state == State::submitted ? std::max(0.0, work.points - penalty) : work.points;
}

RC_GTEST_PROP(LateDays, AreConservedAndWithinEveryLimit, ()) {
  const AnyTerm term;
  const Account account = term.settled();
  int left = term.bank;
  for (const std::size_t index : account.order) {
    const AccountLine& line = account.lines[index];
    RC_ASSERT(line.spent >= 0);
    RC_ASSERT(line.spent <= std::min({left, term.cap, term.work[index].days_late}));
    left -= line.spent;
    RC_ASSERT(line.left == left);
  }
  RC_ASSERT(account.left == left);
}

RC_GTEST_PROP(LateDays, GiveTheBestGradeWithNoDayWasted, ()) {
  const AnyTerm term;
  const Account account = term.settled();
  for (std::size_t index = 0; index < term.work.size(); ++index) {
    const TermWork& work = term.work[index];
    const AccountLine& line = account.lines[index];
    const int most = std::min({line.left + line.spent, term.cap, work.days_late});
    RC_ASSERT(line.points == plain_grade(work, work.days_late - line.spent));
    RC_ASSERT(line.points == plain_grade(work, work.days_late - most));
    if (line.spent > 0) {
      RC_ASSERT(line.points > plain_grade(work, work.days_late - line.spent + 1));
    }
  }
}

RC_GTEST_PROP(LateDays, GoByDueDateAndNotByPlaceInTheFile, ()) {
  AnyTerm term;
  const Account before = term.settled();
  std::ranges::reverse(term.work);
  const Account after = term.settled();
  for (std::size_t index = 0; index < term.work.size(); ++index) {
    RC_ASSERT(before.lines[index].spent == after.lines[term.work.size() - 1 - index].spent);
  }
}

RC_GTEST_PROP(LateDays, AreNotMovedByLaterWork, ()) {
  AnyTerm term;
  const Account before = term.settled();
  term.work.push_back(late_work(1000, any_below(6)));
  const Account after = term.settled();
  for (std::size_t index = 0; index < before.lines.size(); ++index) {
    RC_ASSERT(before.lines[index].points == after.lines[index].points);
    RC_ASSERT(before.lines[index].left == after.lines[index].left);
  }
}

RC_GTEST_PROP(LateDays, ARetakeAddsItsShareAndNeverLowersTheFirstGrade, ()) {
  AnyTerm term;
  const std::size_t first = term.any_place();
  const double before = term.settled().lines[first].points;
  term.work.push_back(late_work(1000, any_below(4), any_below(21)));
  term.work.back().max_score = 20;
  term.work.back().retake = Retake{first, 0.5};
  const Account after = term.settled();
  const State state = term.work[first].state;
  const double gain = state == State::excused || state == State::overridden
                          ? 0
                          : std::max(0.0, after.lines.back().points / 2 - before);
  RC_ASSERT(std::abs(after.lines[first].points - before - gain / 2) < 0.005);
  RC_ASSERT(gain > 0 || after.lines.back().spent == 0);
}

RC_GTEST_PROP(LateDays, AGradeThatIsNotInDoubtStandsWhateverTheUncertainWorkWas, ()) {
  AnyTerm term;
  const std::size_t uncertain = term.any_place();
  term.work[uncertain].is_uncertain = true;
  const Account guess = term.settled();
  const auto due = term.work[uncertain].due;
  (term.work[uncertain] = late_work(0, any_below(6))).due = due;
  const Account truth = term.settled();
  for (std::size_t index = 0; index < term.work.size(); ++index) {
    if (index != uncertain) {
      RC_ASSERT(guess.lines[index].in_doubt_by.has_value() ||
                guess.lines[index].points == truth.lines[index].points);
      RC_ASSERT(guess.lines[index].incomplete_by.has_value() ||
                guess.lines[index].left == truth.lines[index].left);
    }
  }
}

TEST(LateDays, AreSpentOnWorkThatIsStillToBeMarked) {
  TermWork work = late_work(1, 1, 0);
  EXPECT_EQ(settle_account({work}, 3, 2).left, 3);
  work.pending = 4;
  EXPECT_EQ(settle_account({work}, 3, 2).left, 2);
}

TEST(LateDays, OnlyTheBestRetakeCounts) {
  std::vector<TermWork> work = {late_work(1, 0, 4), late_work(2, 0, 6), late_work(3, 0, 10),
                                late_work(4, 0, 8)};
  work[1].retake = work[2].retake = work[3].retake = Retake{0, 0.5};
  const AccountLine line = settle_account(work, 0, 0).lines[0];
  EXPECT_EQ(line.points, 7);
  EXPECT_EQ(line.recovered_by, 2U);
}

}  // namespace
}  // namespace gradekit
