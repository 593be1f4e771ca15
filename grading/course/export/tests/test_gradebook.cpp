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
            "grades, or --out-of 10 to write them as they are");
  EXPECT_EQ(split_lines(filled(blackboard_sheet, {"blackboard", "Quiz", "score", 5}).csv),
            (Lines{"Last Name,First Name,Username,Student ID,Quiz [Total Pts: 5 Score] |7",
                   "Fake,Zed,zfake,0012,5", "Mock,Mo,mmock,0013,2.25", "Absent,Abe,abe,0014,3"}));
}

TEST(Gradebook, MakesANewColumnOnlyOnPurpose) {
  EXPECT_EQ(error_of([] { filled(replace_all(canvas_sheet, "Sum", "Lab 1"), {"canvas"}); }),
            "s.csv has no column 'Sum'. Choose one with --column:");
  const Lines lines = split_lines(filled(canvas_sheet, {"canvas", "Bonus", "extra-credit"}).csv);
  EXPECT_EQ(lines.at(0), "Student,ID,SIS User ID,SIS Login ID,Section,Bonus");
  EXPECT_EQ(lines.at(1), "    Points Possible,,,,,0");
  EXPECT_EQ(lines.at(2), "\"Fake, Zed\",11,0012,zfake,A,2");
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
  EXPECT_EQ(error_of([] { filled(moodle_worksheet, {"canvas"}); }),
            "s.csv is not a sheet that canvas exported: its id columns are missing");
}

}  // namespace
}  // namespace gradekit
