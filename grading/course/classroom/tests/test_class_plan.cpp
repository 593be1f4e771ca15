// Who gets which grade, where every submission earns 8 of 10 points and 1 of extra credit.

#include <gtest/gtest.h>

#include "grading/course/classroom/class_plan.hpp"
#include "grading/course/roster/tests/sample_sheets.hpp"
#include "harness/tests/support/errors.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

struct Class {
  std::vector<DownloadEntry> entries;
  std::string roster;
  std::string policy;
  Platform platform = Platform::folder;
  std::string standings;

  // "id<submission score+extra late", then what needs attention.
  Lines outcome() const {
    ClassRules rules = {std::nullopt, parse_policy("format = 1\n" + policy, "p", 10),
                        parse_standings(standings, "s")};
    if (!roster.empty()) {
      rules.roster = parse_roster(roster, "r");
    }
    const ClassPlan plan = plan_class(platform, entries, rules);
    Lines lines;
    for (const auto& [student, entry] : plan.students) {
      Result result = {.score = 8, .max_score = 10, .extra_credit = 1};
      apply_adjustments(result, student.adjustments);
      const Grade grade = entry != nullptr ? grade_of(result) : student.grade;
      lines.push_back(fmt::format(
          "{}{} {}{}", student.sender.id,
          student.submission == student.sender.id ? "" : "<" + student.submission,
          grade.score ? format_points(*grade.score) + "+" + format_points(grade.extra_credit) : "-",
          student.sender.late ? " late" : ""));
    }
    for (const Attention& note : plan.attention) {
      lines.push_back(note.kind + ": " + note.who);
    }
    return lines;
  }

  std::string error() const {
    return error_of([&] { outcome(); });
  }
};

DownloadEntry sent(const std::string& id, const std::string& time = "") {
  return {id, {{id}}, time};
}

const std::string deadline_table = R"([deadline]
due = 2031-03-08T23:59:00
time_zone = "America/New_York"
grace_minutes = 10
penalty_per_day = "10%"
penalty_cap = 3
)";

TEST(ClassPlan, FindsFoldersOnTheRoster) {
  const Class folders = {
      {sent("007"), sent("ZFake"), sent("hw1-mmock"), sent("muller_ana"), sent("nobody")},
      "student id,email,name\n7,b@x.edu,Bo Bond\n2,zfake@x.edu,Zed\n3,mmock@x.edu,Mo\n"
      "4,a@x.edu,Ana Müller\n../5,e@x.edu,Eve\n"};
  EXPECT_EQ(folders.outcome(),
            (Lines{"007 8+1", "ZFake 8+1", "_.._5< -", "hw1-mmock 8+1", "muller_ana 8+1",
                   "nobody 8+1", "Not on the roster: nobody", "No submission: Eve (_.._5)"}));
}

TEST(ClassPlan, LeavesNamesakesToTheInstructor) {
  Class twins = {{sent("Zed Fake")}, "id,name\na,Zed Fake\nb,Zed Fake\n"};
  EXPECT_EQ(twins.outcome(), (Lines{"Zed Fake 8+1", "a< -", "b< -", "Not on the roster: Zed Fake",
                                    "No submission: Zed Fake (a)", "No submission: Zed Fake (b)"}));
  twins.policy = "zero_if_missing = true\n[[match]]\nsubmission = 'Zed Fake'\nstudent = 'b'";
  EXPECT_EQ(twins.outcome(), (Lines{"Zed Fake 8+1", "a< 0+0", "No submission: Zed Fake (a)"}));
}

TEST(ClassPlan, AMisnamedFolderDoesNotTakeAnothersPoints) {
  const Class misnamed = {{sent("b")},
                          "username\na\nb\n",
                          "[[match]]\nsubmission = 'b'\nstudent = 'a'\n"
                          "[[override]]\nstudent = 'b'\nscore = 2\nreason = 'r'"};
  EXPECT_EQ(misnamed.outcome(), (Lines{"b 8+1", "b-2< 2+0", "No submission: b-2"}));
}

TEST(ClassPlan, NeverTakesOneKindOfNumberForAnother) {
  // Mo's student number is Zed's Canvas id, and the second sender only shares Abe's name.
  const Class canvas = {{{"z", {{"fakezed", "11"}}}, {"x", {{"absentabe", "50"}}}},
                        canvas_sheet,
                        "",
                        Platform::canvas};
  EXPECT_EQ(canvas.outcome(),
            (Lines{"abe< -", "mmock< -", "x 8+1", "z 8+1", "Not on the roster: x",
                   "No submission: Mock, Mo (mmock)", "No submission: Absent, Abe (abe)"}));
  const Class moodle = {
      {{"z", {{"Zed Fake", "77"}}}}, "id,name\n77,Mo\n5,Zed Fake\n", "", Platform::moodle};
  EXPECT_EQ(moodle.outcome(), (Lines{"77< -", "z 8+1", "No submission: Mo (77)"}));
}

TEST(ClassPlan, GivesAGroupsSubmissionToItsMembers) {
  // The group's number is also Cy's, and Cy's group is only a lab section.
  const Class moodle = {{{"Red_3", {{"Red", "3"}}}, {"Cy_3", {{"Cy", "3"}}}},
                        "Identifier,Full name,Group\nParticipant 1,Al,Red\nParticipant 2,Bo,Red\n"
                        "Participant 3,Cy,Lab\nParticipant 4,Di,Lab\n",
                        "",
                        Platform::moodle};
  EXPECT_EQ(moodle.outcome(),
            (Lines{"Al<Red_3 8+1", "Bo<Red_3 8+1", "Cy_3 8+1", "Di< -", "No submission: Di"}));
}

TEST(ClassPlan, ReadsGroupsAndTimesFromAWorksheetInAnyLanguage) {
  // The number of the group Rouge is also Zed's.
  const Class groups = {{{"Rouge_77", {{"Rouge", "77"}}}, {"Bleu_5", {{"Bleu", "5"}}}},
                        french_worksheet,
                        "[deadline]\ndue = 2031-02-03T23:59:00\ntime_zone = 'Europe/Paris'\n"
                        "penalty_per_day = 1",
                        Platform::moodle};
  EXPECT_EQ(groups.outcome(),
            (Lines{"m@example.edu<Rouge_77 8+1", "z@example.edu<Bleu_5 7+1 late"}));
  const Class blind = {{{"Teilnehmerin_7", {{"Teilnehmerin", "7"}}}},
                       "ID,Name\nTeilnehmer/in7,Zed Fake\n",
                       "",
                       Platform::moodle};
  EXPECT_EQ(blind.outcome(), Lines{"Teilnehmerin_7 8+1"});
}

TEST(ClassPlan, GivesNoZeroToWhoeverMayHaveSentSomething) {
  Class canvas = {{{"team1_11", {{"team1", "11"}}}},
                  canvas_sheet,
                  "zero_if_missing = true\n",
                  Platform::canvas};
  EXPECT_EQ(canvas.outcome(),
            (Lines{"abe< -", "mmock< -", "team1_11 8+1",
                   "A group's download, partners unknown: \"team1\" is not the name of student 11",
                   "No submission: Mock, Mo (mmock)", "No submission: Absent, Abe (abe)"}));
  canvas.policy += "[[team]]\nmembers = ['zfake', 'mmock']";
  EXPECT_EQ(canvas.outcome(), (Lines{"abe< 0+0", "mmock<team1_11 8+1", "team1_11 8+1",
                                     "No submission: Absent, Abe (abe)"}));
  canvas.policy = "zero_if_missing = true";
  canvas.roster = "login\nabe\n";
  EXPECT_EQ(canvas.outcome(),
            (Lines{"abe< -", "team1_11 8+1", "Not on the roster: team1_11", "No submission: abe"}));
  const Class attempts = {{{"a", {{"Zed", "1"}}}, {"b", {{"Zed", "1"}}}},
                          "name\nZed\n",
                          "zero_if_missing = true",
                          Platform::brightspace};
  EXPECT_EQ(attempts.outcome(), (Lines{"Zed< -", "a 8+1", "b 8+1", "Not on the roster: a",
                                       "Not on the roster: b", "No submission: Zed"}));
}

TEST(ClassPlan, TakesAQuizsIdOnlyWithItsName) {
  const Class quiz = {{{.id = "a", .people = {{"mller_ana", "1"}}, .is_quiz = true},
                       {.id = "b", .people = {{"test_user", "21"}}, .is_quiz = true}},
                      "Student,ID,SIS User ID\n\"Müller, Ana\",1,a\n\"Fake, Zed\",21,z\n",
                      "",
                      Platform::canvas};
  EXPECT_EQ(quiz.outcome(), (Lines{"a 8+1", "b 8+1", "z< -", "Not on the roster: b",
                                   "No submission: Fake, Zed (z)"}));
}

TEST(ClassPlan, StopsAtAnotherClasssRoster) {
  Class other = {{sent("a"), sent("b"), sent("c"), sent("d")}, "id\nd\ny\nz\n"};
  EXPECT_EQ(
      other.error(),
      "3 of the 4 submissions fit nobody in r: a, b and c. Check that it is this class's, and "
      "has the ids, names or groups that they bear; tie them to students with [[match]] or "
      "[[team]]; or pass --roster none");
  other.roster = "id\nd\n";
  EXPECT_EQ(other.error(), "no error");
}

TEST(ClassPlan, PartnersShareOneSubmission) {
  const std::string team = "[[team]]\nmembers = ['a', 'b']\n";
  const std::string manual = "[[manual]]\nstudent = 'b'\npoints = 1.5\nreason = 'style'\n";
  EXPECT_EQ((Class{{sent("a")}, "", team + manual}.outcome()), (Lines{"a 9.5+1", "b<a 9.5+1"}));
  EXPECT_EQ((Class{{sent("a")}, "id,team\na,1\nb,1\n"}.outcome()), (Lines{"a 8+1", "b<a 8+1"}));
  EXPECT_EQ((Class{{sent("a", "2031-03-01T10:00:00"), sent("b", "2031-03-02T10:00:00")}, "", team}
                 .outcome()),
            (Lines{"a<b 8+1", "b 8+1"}));
  EXPECT_EQ((Class{{sent("a"), sent("b")}, "", team}.outcome()),
            (Lines{"a 8+1", "b 8+1", "Partners with several submissions: a, b"}));
  EXPECT_EQ((Class{{sent("a"), sent("b")}, "", team + "submission = 'a'"}.outcome()),
            (Lines{"a 8+1", "b<a 8+1"}));
  EXPECT_EQ((Class{{sent("pair")}, "id\na\nb\n", team + "submission = 'pair'"}.outcome()),
            (Lines{"a<pair 8+1", "b<pair 8+1"}));
  const Class gradescope = {
      {{"a@x", {{.name = "Al", .email = "a@x"}, {.name = "Bo", .email = "b@x"}}}},
      "",
      "[[override]]\nstudent = 'Bo'\nscore = 2\nreason = 'absent'",
      Platform::gradescope,
      "id,rank,points\na@x,1,20\ngone,2,3\n"};
  EXPECT_EQ(gradescope.outcome(),
            (Lines{"a@x 8+21", "b@x<a@x 2+0", "Tournament points not given: gone"}));
}

TEST(ClassPlan, ChargesByTheDayWithGraceCapAndExtensions) {
  const Class timed = {{sent("a", "2031-03-09T00:09:00"), sent("b", "2031-03-09T05:09:01Z"),
                        sent("c", "2031-03-10T00:30:00"), sent("d", "2031-04-01T00:00:00"),
                        sent("e", "2031-03-10T23:59:00"), sent("f")},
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
  canvas.roster = "id,Submitted At\n1,9 March 2031 10:00\n";
  EXPECT_EQ(canvas.outcome(), Lines{"a 7+1 late"});
  canvas.roster = "id,Submitted At\n1,9/3/2031 10:00\n";
  EXPECT_EQ(canvas.error(),
            "r:2: cannot read the time '9/3/2031 10:00': set date_order to \"day-first\" or "
            "\"month-first\" in the policy's [deadline]");
}

TEST(ClassPlan, RefusesAPolicyThatNamesNobodyOrSeveral) {
  const auto error_for = [](const std::string& student) {
    return Class{{sent("zfake")},
                 "id,name\nzfake,Zed\nm1,Mo\nm2,Mo\n",
                 "[[manual]]\npoints = 1\nreason = 'r'\nstudent = '" + student + "'"}
        .error();
  };
  EXPECT_EQ(error_for("zfak"),
            "p:5: there is no student 'zfak' on the roster; did you mean 'zfake'?");
  EXPECT_EQ(error_for("Mo"),
            "p:5: 'Mo' could be Mo (roster line 3) or Mo (roster line 4): give their id");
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
}  // namespace gradekit
