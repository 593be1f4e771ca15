// What lateness and other adjustments do to a grade.

#include "grading/course/classroom/tests/planned_class.hpp"

namespace gradekit::planned {
namespace {

TEST(ClassPlan, ChargesTheSmallerLatenessWhereThePlatformDisagrees) {
  const Class moodle = worksheet_class(
      {{"a", "Submitted for grading - 23 hours 1 min late", "2025-03-10 06:00"},
       {"b", "Submitted for grading - 2 hours late - Graded", "2025-03-08 22:00"},
       {"c", "Submitted for grading - 2 days late", "2025-03-11 01:30"},
       {"d", "Submitted for grading - 30 secs late", "2025-03-08 23:59"},
       {"e",
        "Submitted for grading - 1 hour late - Extension granted until: Wednesday, 12 March 2025, "
        "9:00 AM",
        "2025-03-12 10:00"},
       {"f", "No submission - Extension granted until: 1 March 2199, 9:00 AM", "-"}});
  EXPECT_EQ(moodle.outcome(), (Lines{"a 7+1 late", "b 8+1", "c 5+1 late", "d 8+1", "e 7+1 late",
                                     "f< -", disagreement + "a", disagreement + "b",
                                     "Extension taken from the worksheet: e", "No submission: f"}));
  Class canvas = {{{"a", {{"al", "1"}}}},
                  "id,submitted_at\n1,2025-03-09 10:00\n",
                  deadline_table,
                  Platform::canvas};
  EXPECT_EQ(canvas.outcome(), (Lines{"a 8+1", disagreement + "a"}));
  canvas.policy += "overrule_platform = true";
  EXPECT_EQ(canvas.outcome(), Lines{"a 7+1 late"});
}

TEST(ClassPlan, TakesNoWordOfAnOverruledPlatformThatWorkIsOnTime) {
  Class canvas = {{{"a", {{"al", "1"}}}}, "id\n1\n", deadline_table, Platform::canvas};
  EXPECT_EQ(canvas.outcome(), Lines{"a 8+1"});
  canvas.policy += "overrule_platform = true";
  EXPECT_EQ(canvas.outcome(), (Lines{"a 8+1", "Time of submission unknown: 1 submission"}));
}

TEST(ClassPlan, ADraftIsOnTimeOnlyByItsTime) {
  const Class moodle = worksheet_class({{"a", "Draft (not submitted)", "2025-03-10 06:00"},
                                        {"b", "Draft (not submitted)", "2025-03-08 06:00"}});
  EXPECT_EQ(moodle.outcome(), (Lines{"a 6+1 late", "b 8+1", "Draft, never submitted: a",
                                     "Draft, never submitted: b"}));
}

TEST(ClassPlan, APartnersDraftIsLateByItsOwnTimeAndInDoubt) {
  Class moodle = worksheet_class({{"a", "Submitted for grading", "2025-03-08 06:00"},
                                  {"b", "Draft (not submitted)", "2025-03-10 06:00"}});
  moodle.policy += "[[team]]\nmembers = ['a', 'b']\n";
  EXPECT_EQ(
      moodle.outcome(),
      (Lines{"a<b 6+1 late", "b 6+1 late", "A partner's later upload makes the team late: a, b",
             "Partners with several submissions: a, b", "Draft, never submitted: b"}));
}

TEST(ClassPlan, GivesNoZeroBeforeTheStudentsDeadline) {
  const std::string zero = "zero_if_missing = true\n" + deadline_table;
  Class waiting = {{},
                   "id,team\na,\nb,x\nc,x\n",
                   zero + "[[extension]]\nstudent = 'a'\ndays = 1\n" +
                       "[[extension]]\nstudent = 'b'\ndue = 2199-01-01T12:00:00\n"};
  EXPECT_TRUE(join(waiting.outcome(), "|").starts_with("a< 0+0|b< -|c< -|"));
  waiting.policy = replace_all(zero, "2025", "2199");
  EXPECT_EQ(waiting.outcome().front(), "a< -");
}

TEST(ClassPlan, ReadsAShortYearWhereOnlyOneReadingIsADate) {
  Class timed = {{sent("a")}, "id,submitted_at\na,3/22/25 3:00\n", deadline_table};
  EXPECT_EQ(timed.outcome(), Lines{"a 5+1 late"});
  timed.roster = "id,submitted_at\na,22/3/25 3:00\n";
  EXPECT_TRUE(contains(timed.error(), "set date_order"));
}

TEST(ClassPlan, FindsExtensionsAndDueDatesInAnyLanguage) {
  const std::string usual = "\"Samstag, 8. März 2025, 23:59\"";
  const auto row = [](int number, const char* name, const std::string& status,
                      const std::string& due) {
    return fmt::format(
        "Teilnehmer/in{},{},\"{}\",,{},,,\"10,00\",Ja,\"Sonntag, 9. März 2025, 12:00\",-\n", number,
        name, status, due);
  };
  const Class german = {
      {{"a", {{"a", "1"}}}, {"b", {{"b", "2"}}}, {"c", {{"c", "3"}}}},
      "ID,Vollständiger Name,Status,Abgabebeginn,Fällig,Letzte "
      "Abgabe,Bewertung,Beste,Änderbar,Abgabe,Bewertet\n" +
          row(1, "a", "Abgegeben - 12 Stunden zu spät", usual) +
          row(2, "b", "Abgegeben - Verlängert bis: Montag, 10. März 2025, 09:00", usual) +
          row(3, "c", "Abgegeben", "\"Montag, 10. März 2025, 09:00\"") +
          row(4, "d", "Abgegeben", usual),
      "zero_if_missing = true\n" + deadline_table,
      Platform::moodle};
  EXPECT_EQ(german.outcome(),
            (Lines{"a 7+1 late", "b 8+1", "c 8+1", "d< -", "Extension taken from the worksheet: b",
                   "Extension taken from the worksheet: c", status_unread,
                   "Submitted, but not found in the download: d"}));
}

TEST(ClassPlan, ChargesByTheDayWithGraceCapAndExtensions) {
  const Class timed = {{sent("a", "2025-03-09T00:09:00"), sent("b", "2025-03-09T05:09:01Z"),
                        sent("c", "2025-03-10T00:30:00"), sent("d", "2025-04-01T00:00:00"),
                        sent("e", "2025-03-10T23:59:00"), sent("f")},
                       "",
                       deadline_table + "[[extension]]\nstudent = 'e'\ndays = 2\n" +
                           "[[extension]]\nstudent = 'g'\ndays = 2\n"};
  EXPECT_EQ(timed.outcome(),
            (Lines{"a 8+1", "b 7+1 late", "c 6+1 late", "d 5+1 late", "e 8+1", "f 8+1",
                   "Extension not used: g", "Time of submission unknown: 1 submission"}));
}

TEST(ClassPlan, DoesNotGuessFromALateMark) {
  Class canvas = {{{"a", {{"al", "1"}}, "", true}}, "", deadline_table, Platform::canvas};
  EXPECT_EQ(canvas.outcome(), (Lines{"a 8+1 late", "Marked late, time unknown: a"}));
  canvas.roster = "id,Submitted At\n1,9 March 2025 10:00\n";
  EXPECT_EQ(canvas.outcome(), Lines{"a 7+1 late"});
  // The roster still has the time of an earlier attempt.
  canvas.roster = "id,Submitted At\n1,7 March 2025 10:00\n";
  EXPECT_EQ(canvas.outcome(), (Lines{"a 8+1", disagreement + "a"}));
  canvas.roster = "id,Submitted At\n1,9/3/2025 10:00\n";
  EXPECT_EQ(canvas.error(),
            "r:2: cannot read the time '9/3/2025 10:00': set date_order to \"day-first\" or "
            "\"month-first\" in the policy's [deadline]");
}

TEST(GradeAdjustments, NoGradeFallsBelowZeroAndAGradersErrorIsNone) {
  GradeAdjustments adjustments = {{{"manual", 1, false, "style"}}, 4, "1 day late"};
  Result result = {.score = 2, .extra_credit = 5};
  apply_adjustments(result, adjustments);
  EXPECT_EQ(grade_of(result).notes,
            "manual +1 (style); late -3 (1 day late); late -1 extra credit (1 day late)");
  EXPECT_EQ(result.score, 0);
  EXPECT_EQ(result.extra_credit, 4);

  result = {.status = ResultStatus::grader_error};
  apply_adjustments(result, adjustments);
  EXPECT_FALSE(grade_of(result).score);
  adjustments.override = Override{{}, 7, 0, "by hand"};
  apply_adjustments(result, adjustments);
  EXPECT_EQ(grade_of(result).score, 7);
}

}  // namespace
}  // namespace gradekit::planned
