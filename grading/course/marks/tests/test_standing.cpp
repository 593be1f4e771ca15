#include <gtest/gtest.h>

#include "grading/course/marks/tests/class_copy.hpp"
#include "harness/tests/support/errors.hpp"

namespace gradekit {
namespace {

using State = MarkStanding::State;

TEST(Standing, DeductionsStopAtTheirCapAndTheScoreAtZero) {
  ClassCopy copy;
  for (int time = 0; time < 4; ++time) {
    copy.add("Mo", {.deduction = "magic"});
  }
  EXPECT_EQ(copy.standing().state, State::unmarked);
  EXPECT_EQ(copy.standing().score, 4);
  copy.add("Mo", {.deduction = "long"});
  copy.add("Mo", {.deduction = "long"});
  copy.finish("Mo");
  const MarkStanding standing = copy.standing();
  EXPECT_EQ(standing.state, State::marked);
  EXPECT_EQ(standing.score, 0);
  std::vector<double> taken;
  for (const auto& [id, points] : standing.taken) {
    taken.push_back(points);
  }
  EXPECT_EQ(taken, (std::vector<double>{0.75, 0.75, 0.5, 0, 3, 1, 0}));
}

TEST(Standing, AScoreSetOutrightOverrulesDeductions) {
  ClassCopy copy;
  copy.add("Mo", {.deduction = "long"});
  copy.finish("Mo", 5.5);
  EXPECT_EQ(copy.standing().score, 5.5);
  EXPECT_TRUE(copy.standing().taken.empty());
  copy.manifest.by_hand[0].points = 5;
  EXPECT_EQ(copy.standing().state, State::look_again);
  EXPECT_EQ(copy.standing().why, "It was given 5.5, and the check is now out of 5.");
}

TEST(Standing, ChangesSinceTheMarkingAskForAnotherLook) {
  ClassCopy copy;
  copy.add("Mo", {.deduction = "long"});
  copy.finish("Mo");
  copy.manifest.students[0].attachments_digest = "a-new-write-up";
  EXPECT_EQ(copy.standing().state, State::look_again);
  EXPECT_EQ(copy.standing().score, 3);
  copy.finish("Mo");
  copy.manifest.by_hand[0].deductions.pop_back();
  EXPECT_EQ(copy.standing().why, "It has the deduction 'long', which the rubric no longer has.");
}

TEST(Standing, MarkersWhoDidNotSeeEachOtherConflictUntilSomeoneSeesBoth) {
  ClassCopy mo;
  ClassCopy jo;
  mo.add("Mo", {.deduction = "magic"});
  jo.add("Jo", {.deduction = "magic"});
  mo.merge(jo);
  EXPECT_EQ(mo.standing().state, State::conflict);
  EXPECT_EQ(mo.standing().why, "Mo and Jo each marked it without seeing the other's marks.");
  mo.finish("Cy");
  mo.add("Di", {.deduction = "long"});
  jo.add("Ed", {.text = "A comment takes nothing, so it cannot conflict."});
  mo.merge(jo);
  EXPECT_EQ(mo.standing().state, State::marked);
  EXPECT_EQ(mo.standing().score, 1.5);
}

TEST(Standing, TwoVerdictsConflictOnlyIfTheyDiffer) {
  std::array<ClassCopy, 3> copies;
  copies[0].finish("Mo", 4);
  copies[1].finish("Jo", 4);
  copies[2].finish("Mo", 5);
  copies[0].merge(copies[1]);
  EXPECT_EQ(copies[0].standing().state, State::marked);
  copies[0].merge(copies[2]);
  EXPECT_EQ(copies[0].standing().state, State::conflict);
}

TEST(Standing, TwoEditsOfOneCommentAreAConflictAndTakeTheirPointsOnce) {
  ClassCopy mo;
  const std::string first = mo.add("Mo", {.points = 1, .text = "Terse"});
  mo.finish("Mo");
  ClassCopy same = mo;
  ClassCopy other = mo;
  mo.add("Mo", {.points = 1, .text = "Too terse", .replaces = first});
  same.add("Mo", {.points = 1, .text = "Too terse", .replaces = first});
  other.add("Mo", {.points = 2, .text = "Far too terse", .replaces = first});
  mo.merge(same);
  EXPECT_EQ(mo.standing().state, State::marked);
  EXPECT_EQ(mo.standing().score, 5);
  mo.merge(other);
  EXPECT_EQ(mo.standing().state, State::conflict);
  mo.finish("Mo");
  EXPECT_EQ(mo.standing().state, State::conflict);
  mo.settle(mo.standing().sides.back());
  EXPECT_EQ(mo.standing().state, State::marked);
  EXPECT_EQ(mo.standing().score, 4);
}

TEST(Standing, ARemovalThatAVerdictDidNotSeeIsAConflict) {
  ClassCopy mo;
  const std::string note = mo.add("Mo", {.deduction = "long"});
  ClassCopy jo = mo;
  mo.finish("Mo");
  jo.act({.by = "Jo", .removes = {note}});
  mo.merge(jo);
  ASSERT_EQ(mo.standing().state, State::conflict);
  mo.settle(mo.standing().sides.front());
  EXPECT_EQ(mo.standing().score, 3);
}

TEST(Standing, AnUndoTakesAMarkWithItsEditsOrIsRefused) {
  ClassCopy copy;
  const std::string first = copy.add("Mo", {.points = 1, .text = "a"});
  const std::string second = copy.add("Mo", {.points = 2, .text = "b", .replaces = first});
  const std::string third = copy.add("Mo", {.points = 3, .text = "c", .replaces = second});
  EXPECT_EQ(error_of([&] { copy.undo(second); }),
            "it has been undone or changed since, so there is nothing to undo");
  copy.undo(third);
  EXPECT_EQ(copy.standing().score, 4);
  copy.undo(first);
  EXPECT_EQ(copy.standing().score, 6);
}

TEST(Standing, MarkingAgainWhileAFileIsMissingIsAConflictOnceItIsBack) {
  ClassCopy whole;
  const std::string note = whole.add("Mo", {.deduction = "long"});
  whole.finish("Mo");
  ClassCopy copy = whole;
  copy.actions.erase(action_of(note));
  EXPECT_EQ(copy.standing().state, State::incomplete);
  copy.add("Mo", {.deduction = "long"});
  copy.finish("Mo");
  EXPECT_EQ(copy.standing().state, State::marked);
  copy.merge(whole);
  ASSERT_EQ(copy.standing().state, State::conflict);
  copy.settle(copy.standing().sides.back());
  EXPECT_EQ(copy.standing().state, State::marked);
  EXPECT_EQ(copy.standing().score, 3);
}

TEST(Standing, MarksGoByKeysWhenAnIdPassesToSomeoneElse) {
  ClassCopy copy;
  copy.finish("Mo", 2);
  copy.manifest.students = {student_called("ann", "9"), student_called("ann-2", "1")};
  EXPECT_EQ(copy.standing(0).state, State::unmarked);
  EXPECT_EQ(copy.standing(1).state, State::marked);
}

// As `grade` does.
void regrade_as(ClassCopy& copy, std::vector<Student> students) {
  const ClassManifest before = copy.manifest;
  copy.manifest.students = std::move(students);
  copy.record({.moves = moves_after_regrade(before, copy.manifest, copy.actions)});
}

Student with_work_of(Student student, const Student& sender) {
  student.submission = sender.submission;
  student.sources_digest = sender.sources_digest;
  return student;
}

TEST(Standing, MarksStayWithTheSenderWhenPartnersPart) {
  const Student ann = student_called("ann", "1");
  for (const std::string files : {"files-of-2", "files-of-1", "new-files"}) {
    Student bob = student_called("bob", "2");
    ClassCopy copy;
    copy.manifest.students[0] = with_work_of(ann, bob);
    copy.read({"", "/marks.csv", {{.submission = "bob", .check = "style", .points = 2}}});
    bob.sources_digest = files;
    regrade_as(copy, {ann, bob});
    EXPECT_EQ(copy.standing(0).state, State::unmarked) << files;
    EXPECT_EQ(copy.standing(1).score, 2) << files;
  }
}

TEST(Standing, MarksStayWithASubmissionThatIsMatchedToAnother) {
  ClassCopy copy;
  copy.finish("Mo", 2);
  Student ivo = with_work_of(student_called("ann", "9"), copy.manifest.students[0]);
  regrade_as(copy, {ivo});
  EXPECT_TRUE(moves_after_regrade(copy.manifest, copy.manifest, copy.actions).empty());
  ivo.sources_digest = "resubmitted";
  for (const std::string id : {"ann", "ivo"}) {
    ivo.submission = ivo.sender.id = id;
    regrade_as(copy, {ivo, student_called("real", "1")});
    EXPECT_EQ(copy.standing(0).score, 2) << id;
    EXPECT_EQ(copy.standing(1).state, State::unmarked) << id;
  }
}

TEST(Standing, ANamesakeWithTheSameFilesTakesAnIdButNoMarks) {
  ClassCopy copy;
  copy.finish("Mo", 2);
  regrade_as(copy, {with_work_of(student_called("ann", "9"), copy.manifest.students[0]),
                    student_called("ann-2", "1")});
  EXPECT_EQ(copy.standing(0).state, State::unmarked);
  EXPECT_EQ(copy.standing(1).score, 2);
}

TEST(Standing, AStrangerWithTheSameFilesGetsNoMarksOfAKnownStudent) {
  ClassCopy copy;
  copy.finish("Mo", 2);
  Student stranger = student_called("new", "1");
  stranger.identity.keys = {{"id", "new"}};
  regrade_as(copy, {stranger});
  EXPECT_EQ(copy.standing().state, State::unmarked);
  EXPECT_EQ(copy.marks().unused().size(), 1);
}

TEST(Standing, ARowThatWasReadUnderBothIdsOfACheckCountsOnce) {
  ClassCopy copy;
  for (const std::string id : {"style", "look"}) {
    copy.manifest.by_hand[0].id = id;
    copy.read(
        {"", "/marks.csv", {{.submission = "ann", .check = id, .points = 1, .comment = "Once"}}});
  }
  copy.record({.moves = {{MarkMove::Kind::check, "style", "look"}}});
  EXPECT_EQ(copy.marks().history_of("ann").live().size(), 2);
  EXPECT_EQ(copy.standing().score, 1);
}

SheetRow style_row(const std::string& who, std::optional<double> points, const std::string& comment,
                   const std::string& stamp = "") {
  return {
      .submission = who, .check = "style", .points = points, .comment = comment, .stamp = stamp};
}

// Reads the sheet, and returns the comments that stand for Ann and for Bob.
std::string comments_after(ClassCopy& copy, const std::string& path,
                           const std::vector<SheetRow>& rows) {
  copy.record(sheet_action({"", path, rows}, copy.marks()).action);
  const ClassMarks marks = copy.marks();
  std::string text;
  for (const char* who : {"ann", "bob"}) {
    for (const Mark* mark : marks.history_of(who).live()) {
      text += mark->text;
    }
    text += '|';
  }
  return text;
}

TEST(SheetComments, AreClearedRestoredAndMoved) {
  for (const std::string stamp : {"", "s0-a"}) {
    ClassCopy copy;
    EXPECT_EQ(comments_after(copy, "/a", {style_row("ann", 5, "X", stamp)}), "X||");
    EXPECT_EQ(comments_after(copy, "/a", {style_row("ann", {}, "", stamp)}), "||");
    EXPECT_EQ(comments_after(copy, "/a", {style_row("ann", 5, "X", stamp)}), "X||");
    EXPECT_EQ(comments_after(copy, "/a", {style_row("bob", 5, "X", stamp)}), "|X|");
    EXPECT_EQ(copy.standing().score, 5);
  }
}

TEST(SheetComments, OutliveAnotherSheetUnderTheirName) {
  ClassCopy copy;
  comments_after(copy, "/a", {style_row("ann", 5, "X", "s0-a")});
  EXPECT_EQ(comments_after(copy, "/a", {style_row("ann", {}, "", "s0-b")}), "X||");
  EXPECT_EQ(comments_after(copy, "/a", {style_row("bob", 5, "X", "s0-b")}), "X|X|");
  EXPECT_EQ(comments_after(copy, "/a", {style_row("bob", {}, "", "s0-a")}), "|X|");
  ClassCopy plain;
  comments_after(plain, "/a", {style_row("ann", 5, "X")});
  EXPECT_EQ(comments_after(plain, "/a", {style_row("bob", 5, "Y")}), "X|Y|");
}

TEST(SheetComments, ACorrectionLeavesALaterMarkersScoreAndComment) {
  ClassCopy copy;
  comments_after(copy, "/a", {style_row("ann", 5, "X")});
  EXPECT_EQ(comments_after(copy, "/b", {style_row("ann", 3, "Y")}), "Y||");
  EXPECT_EQ(comments_after(copy, "/a", {style_row("ann", 5, "X")}), "Y||");
  EXPECT_EQ(comments_after(copy, "/a", {style_row("ann", 5, "Z")}), "YZ||");
  EXPECT_EQ(copy.standing().score, 3);
}

}  // namespace
}  // namespace gradekit
