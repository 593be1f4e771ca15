#include <gtest/gtest.h>

#include "grading/course/export/gradebook.hpp"
#include "grading/course/roster/tests/sample_sheets.hpp"
#include "harness/tests/support/errors.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

Student student(const std::string& login, const std::string& name, const Grade& grade) {
  return {.sender = {login, name}, .identity = {name, {{"login", login}}}, .grade = grade};
}

ClassManifest manifest() {
  return {.assignment = "sum",
          .title = "Sum",
          .max_score = 10,
          .students = {student("abe", "Abe Absent", {"grader_error"}),
                       student("mmock", "Mo Mock", {"graded", 4.5}),
                       student("stranger", "=cmd()", {"graded", 1}),
                       student("zfake", "Zed Fake", {"graded", 10, 2})}};
}

Gradebook filled(const std::string& sheet, const GradebookOptions& options) {
  return fill_gradebook(manifest(), parse_roster(sheet, "s.csv"), options);
}

TEST(Gradebook, LeavesAloneWhatItHasNoGradeFor) {
  const Gradebook book = filled(replace_all(canvas_sheet, "5,,100", "5,EX,100"), {"canvas"});
  EXPECT_EQ(book.csv,
            "Student,ID,SIS User ID,SIS Login ID,Section,Sum (8)\n"
            "    Points Possible,,,,,10.00\n"
            "\"Fake, Zed\",11,0012,zfake,A,12\n"
            "\"Mock, Mo\",12,11,mmock,A,EX\n"
            "\"Absent, Abe\",13,0014,abe,B,2.00\n");
  EXPECT_EQ(book.remarks, (Lines{"Excused, so left as they were: Mock, Mo",
                                 "Left out, since no one row of the sheet is theirs: stranger",
                                 "No grade, so left as they were: Absent, Abe"}));
}

TEST(Gradebook, ScalesOnlyWhenTold) {
  EXPECT_EQ(error_of([] {
              filled(canvas_sheet, {"canvas", "quiz"});
            }),
            "'Quiz (7)' is out of 5, and the assignment out of 10. Pass --out-of 5 to scale the "
            "grades");
  EXPECT_EQ(split_lines(filled(blackboard_sheet, {"blackboard", "Quiz", "score", 5}).csv),
            (Lines{"Last Name,First Name,Username,Student ID,Quiz [Total Pts: 5 Score] |7",
                   "Fake,Zed,zfake,0012,5", "Mock,Mo,mmock,0013,2.25", "Absent,Abe,abe,0014,3"}));
}

TEST(Gradebook, MakesANewColumnOnlyOnPurpose) {
  EXPECT_EQ(error_of([] { filled(replace_all(canvas_sheet, "Sum", "Lab 1"), {"canvas"}); }),
            "s.csv has no column 'Sum'. Add --new-column to make it, or choose one with --column:");
  const Lines lines = split_lines(filled(canvas_sheet, {"canvas", "Bonus", "extra-credit"}).csv);
  EXPECT_EQ(lines.at(0), "Student,ID,SIS User ID,SIS Login ID,Section,Bonus");
  EXPECT_EQ(lines.at(1), "    Points Possible,,,,,0");
  EXPECT_EQ(lines.at(2), "\"Fake, Zed\",11,0012,zfake,A,2");
}

TEST(Gradebook, SuggestsNoScaleThatPassesTheMaximum) {
  const auto advice = [](double top) {
    ClassManifest marked = manifest();
    marked.students.back().grade = {"graded", top};
    const std::string error = error_of([&] {
      fill_gradebook(marked, parse_roster(replace_all(canvas_sheet, "10.00", "15"), "s"),
                     {"canvas"});
    });
    return error.substr(error.find(". ") + 2);
  };
  EXPECT_EQ(advice(10),
            "Pass --out-of 15 to scale the grades, or --out-of 10 to write them as they are");
  EXPECT_EQ(advice(15), "Pass --out-of 10 to write them as they are");
  EXPECT_EQ(advice(16),
            "The highest score is 16, so check the policy's points and the column's maximum");
}

TEST(Gradebook, TellsTheNextHomeworkFromASlip) {
  const std::string sheet = replace_all(canvas_sheet, "Sum", "Homework 11");
  EXPECT_EQ(filled(sheet, {"canvas", "homework11"}).column, "Homework 11 (8)");
  for (const char* title : {"Homework 12", "Homework 1.1"}) {
    EXPECT_EQ(filled(sheet, {"canvas", title}).column, title);
  }
  EXPECT_EQ(error_of([&] {
              filled(sheet, {"canvas", "Homewrok 11"});
            }),
            "s.csv has no column 'Homewrok 11'. Add --new-column to make it, or choose one with "
            "--column:");
  EXPECT_EQ(
      filled(sheet, {.platform = "canvas", .column = "Homework 11b", .new_column = true}).column,
      "Homework 11b");
}

TEST(Gradebook, FillsAWorksheetInAnyLanguageAndChangesNothingElse) {
  ClassManifest groups = manifest();
  groups.students = {
      {.identity = {"Rouge", {{"moodle", "77"}}}, .submission = "r", .grade = {"graded", 4.5}},
      {.identity = {"Bleu", {{"moodle", "5"}}}, .submission = "b", .grade = {"graded", 10}}};
  EXPECT_EQ(
      fill_gradebook(groups, parse_roster(french_worksheet, "s"), {"moodle"}).csv,
      replace_all(replace_all(french_worksheet, "Bleu,", "Bleu,10"), "Rouge,", "Rouge,\"4,5\""));
  EXPECT_EQ(
      error_of([] { filled(replace_all(french_worksheet, "10,00", "Non\nOui"), {"moodle"}); }),
      "s.csv is graded on a scale (Non, Oui), so Moodle would drop every number. Set the "
      "assignment's grade type to points, and download the worksheet again");
  EXPECT_EQ(
      filled("Prénom,Nom,Courriel,Devoir : Sum (Brut)\nZed,Fake,zfake@example.edu,-\n", {"moodle"})
          .csv,
      "Courriel,Devoir : Sum (Brut)\nzfake@example.edu,12\n");
}

TEST(Gradebook, AddsTheReportToTheInstructorsComment) {
  ClassManifest sent = manifest();
  sent.students.back().submission = "zfake";
  const auto with = [&](const std::string& sheet, const char* platform, const char* report) {
    return fill_gradebook(sent, parse_roster(sheet, "s"),
                          {.platform = platform, .comment = [=](const Student&) { return report; }})
        .csv;
  };
  const std::string again = with(with(french_worksheet, "moodle", "old"), "moodle", "1 < 2");
  const Roster worksheet = parse_roster(again, "s");
  EXPECT_EQ(worksheet.rows.at(0).cells.back(),
            "- tidy\r\nloops<pre class=\"gradekit\">1 &lt; 2</pre>");
  EXPECT_EQ(worksheet.rows.at(1).cells.back(), "");
  EXPECT_EQ(split_lines(with("Username,Sum |8\nzfake,\nabe,1\n", "blackboard", "ok")),
            (Lines{"Username,Sum |8,Grading Notes,Notes Format,Feedback to Learner,Feedback Format",
                   "zfake,12,,,\"<pre class=\"\"gradekit\"\">ok</pre>\",HTML", "abe,1,,,,"}));
  EXPECT_TRUE(contains(with("Username,Sum |8,Feedback to Learner,Grading Notes\nzfake,,Neat,Mine\n",
                            "blackboard", "ok"),
                       "zfake,12,Mine,,\"Neat<pre"));
  EXPECT_THROW(with(canvas_sheet, "canvas", ""), Error);
}

TEST(Gradebook, NamesTheColumnsThatASheetLacks) {
  const std::string sheet = "Student,SIS Login ID,Section\nZed,zfake,A\n";
  EXPECT_TRUE(contains(error_of([&] { filled(sheet, {"canvas"}); }), "lacks the column ID."));
  EXPECT_TRUE(contains(error_of([&] { filled(sheet, {"brightspace"}); }),
                       "lacks the column OrgDefinedId or Username."));
}

TEST(Gradebook, KeepsADecimalComma) {
  EXPECT_EQ(
      filled("Student;ID;Section;Sum (8)\n Points Possible;;;10,00\nMock, Mo;12;A;\n", {"canvas"})
          .csv,
      "Student;ID;Section;Sum (8)\n Points Possible;;;\"10,00\"\n\"Mock, Mo\";12;A;\"4,5\"\n");
}

TEST(Gradebook, PutsCanvasColumnsBackInOrder) {
  EXPECT_EQ(
      filled("Sum (8) , Section,ID ,Student\n10,,,Points Possible\n,A,12,Mo Mock\n", {"canvas"})
          .csv,
      "Student,ID,Section,Sum (8)\nPoints Possible,,,10\nMo Mock,12,A,4.5\n");
}

TEST(Gradebook, OfMoodleInBothForms) {
  const Gradebook worksheet = filled(moodle_worksheet, {"moodle"});
  EXPECT_TRUE(contains(worksheet.csv, "Participant 77,Zed Fake,zed@example.edu,10,10.00,"));
  EXPECT_EQ(worksheet.remarks.at(0),
            "Cut to the maximum, since Moodle skips a higher grade: Zed Fake");
  EXPECT_EQ(filled("First name,Last name,Institution,Email address,Assignment: Sum (Real),"
                   "Course total (Real)\nZed,Fake,,zfake@example.edu,-,3\n",
                   {"moodle"})
                .csv,
            "First name,Last name,Email address,Assignment: Sum (Real)\n"
            "Zed,Fake,zfake@example.edu,12\n");
}

TEST(Gradebook, NeedsNoSheetWhereTheIdsAreKnown) {
  EXPECT_EQ(split_lines(fill_gradebook(manifest(), std::nullopt, {"canvas"}).csv),
            (Lines{"Student,ID,SIS User ID,SIS Login ID,Section,Sum", "    Points Possible,,,,,10",
                   "Abe Absent,,,abe,,", "Mo Mock,,,mmock,,4.5", "'=cmd(),,,stranger,,1",
                   "Zed Fake,,,zfake,,12"}));
  EXPECT_EQ(
      error_of([] { fill_gradebook({}, std::nullopt, {"moodle"}); }),
      "moodle needs its own ids of the students: export its gradebook and pass it as --sheet");
  EXPECT_EQ(
      error_of([] { filled(moodle_worksheet, {"canvas"}); }),
      "s.csv is not a sheet that canvas exported: it lacks the columns ID and Section. Export the "
      "gradebook again, or give this file to 'grade' as --roster and leave out --sheet");
}

}  // namespace
}  // namespace gradekit
