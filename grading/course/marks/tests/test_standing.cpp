#include <gtest/gtest.h>

#include <deque>
#include <thread>

#include "grading/course/marks/mark_book.hpp"
#include "grading/course/marks/standing.hpp"
#include "harness/tests/support/errors.hpp"

namespace gradekit {
namespace {

using State = MarkStanding::State;

class StandingTest : public testing::Test {
protected:
  Mark& add(const std::string& by, Mark mark) {
    mark.id = std::to_string(m_marks.size());
    mark.by = by;
    mark.check = "style";
    mark.digest = "first";
    return m_marks.emplace_back(std::move(mark));
  }
  Mark& deduct(const std::string& by, const std::string& id) { return add(by, {.deduction = id}); }
  Mark& finish(const std::string& by, std::optional<double> points = {}) {
    return add(by, {.kind = Mark::Kind::verdict, .points = points});
  }
  MarkStanding standing(const std::string& digest = "first") const {
    Marks marks;
    for (const Mark& mark : m_marks) {
      marks.push_back(&mark);
    }
    return standing_in(check, marks, digest);
  }

  HandCheck check = {.id = "style",
                     .points = 6,
                     .deductions = {{"magic", "Magic number", 0.75, 2}, {"long", "Too long", 3}}};

private:
  std::deque<Mark> m_marks;
};

TEST_F(StandingTest, DeductionsStopAtTheirCapAndTheScoreAtZero) {
  for (int time = 0; time < 4; ++time) {
    deduct("Ann", "magic");
  }
  EXPECT_EQ(standing().state, State::unmarked);
  EXPECT_EQ(standing().score, 4);
  deduct("Ann", "long");
  deduct("Ann", "long");
  finish("Ann");
  EXPECT_EQ(standing().state, State::marked);
  EXPECT_EQ(standing().score, 0);
  EXPECT_EQ(standing().taken,
            (std::map<std::string, double>{
                {"0", 0.75}, {"1", 0.75}, {"2", 0.5}, {"3", 0}, {"4", 3}, {"5", 1}, {"6", 0}}));
}

TEST_F(StandingTest, AScoreSetOutrightOverrulesDeductions) {
  deduct("Ann", "long");
  finish("Ann", 5.5);
  EXPECT_EQ(standing().score, 5.5);
  EXPECT_TRUE(standing().taken.empty());
  check.points = 5;
  EXPECT_EQ(standing().state, State::look_again);
  EXPECT_EQ(standing().why, "It was given 5.5, and the check is now out of 5.");
}

TEST_F(StandingTest, ChangesSinceTheMarkingAskForAnotherLook) {
  deduct("Ann", "long");
  finish("Ann");
  EXPECT_EQ(standing("second").state, State::look_again);
  EXPECT_EQ(standing("second").score, 3);
  check.deductions.pop_back();
  EXPECT_EQ(standing().why, "It has the deduction 'long', which the rubric no longer has.");
}

TEST_F(StandingTest, MarkersWhoDidNotSeeEachOtherConflictUntilSomeoneSeesBoth) {
  deduct("Ann", "magic");
  deduct("Bob", "magic");
  EXPECT_EQ(standing().state, State::conflict);
  EXPECT_EQ(standing().why, "Ann and Bob each marked it without seeing the other's marks.");
  finish("Cy").saw = {"0", "1"};
  EXPECT_EQ(standing().state, State::marked);
  deduct("Di", "long").saw = {"0", "1", "2"};
  add("Ed", {.text = "A comment takes nothing, so it cannot conflict."});
  EXPECT_EQ(standing().state, State::marked);
  EXPECT_EQ(standing().score, 1.5);
}

TEST_F(StandingTest, TwoVerdictsConflictOnlyIfTheyDiffer) {
  finish("Ann", 4);
  finish("Bob", 4);
  EXPECT_EQ(standing().state, State::marked);
  finish("Ann", 5);
  EXPECT_EQ(standing().state, State::conflict);
}

const Owners& ann_alone() {
  static const Owners owners({Student{.sender = {"ann"}, .submission = "ann-2"}});
  return owners;
}

Action comment(const std::string& text) {
  return {.by = "Mo", .adds = {{.submission = "ann-1", .student = "ann", .text = text}}};
}

Lines live_texts(const fs::path& results) {
  const MarkBook book(results, "lab");
  auto live = book.live_marks(ann_alone());
  Lines texts;
  for (const Mark* mark : live["ann-2"]) {
    texts.push_back(mark->text);
  }
  return texts;
}

TEST(MarkBook, UndoingAnActionBringsBackWhatItRemoved) {
  const TempFolder results;
  MarkBook book(results.path(), "lab");
  Action second = comment("second");
  second.removes = {book.record(comment("first")) + ".1"};
  const std::string id = book.record(second);
  EXPECT_EQ(live_texts(results.path()), Lines{"second"});
  book.record({.by = "Mo", .undoes = id});
  EXPECT_EQ(live_texts(results.path()), Lines{"first"});
}

TEST(MarkBook, WritersAtOnceLoseNothingAndAKilledOnesDraftIsIgnored) {
  const TempFolder results;
  write_file(results.path() / "marks/.1f-1.tmp", R"({"format": 1, "assi)");
  {
    std::vector<std::jthread> writers(4);
    for (std::jthread& writer : writers) {
      writer = std::jthread([&] {
        MarkBook book(results.path(), "lab");
        for (int time = 0; time < 10; ++time) {
          book.record(comment("x"));
        }
      });
    }
  }
  EXPECT_EQ(live_texts(results.path()).size(), 40);
}

TEST(MarkBook, RefusesFilesThatItCannotTrust) {
  const TempFolder results;
  const fs::path file = results.path() / "marks/a.json";
  const auto error_for = [&](const std::string& json) {
    write_file(file, json);
    return error_of([&] { live_texts(results.path()); }).substr(file.string().size());
  };
  EXPECT_EQ(error_for(R"({"format": 2})"),
            ": not a file of marks: it has format 2, and this gradekit reads format 1");
  EXPECT_EQ(error_for(R"({"format": 1, "assignment": "other", "by": "Mo", "at": ""})"),
            " holds marks for 'other', not for 'lab'");
}

}  // namespace
}  // namespace gradekit
