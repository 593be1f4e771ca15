#include <gtest/gtest.h>

#include "grading/course/export/comment_text.hpp"
#include "grading/course/export/gradebook.hpp"
#include "grading/course/roster/tests/sample_sheets.hpp"
#include "harness/tests/support/errors.hpp"
#include "harness/tests/support/generators.hpp"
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
            "\"Fake, Zed\",11,0012,zfake,A,12\n");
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
                   "Fake,Zed,zfake,0012,5", "Mock,Mo,mmock,0013,2.25"}));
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
  const Cells lines =
      split_lines(fill_gradebook(groups, parse_roster(french_worksheet, "s"), {"moodle"}).csv);
  EXPECT_TRUE(lines.at(0).ends_with("remis),Dernière modification (note)"));
  EXPECT_EQ(Lines(lines.begin() + 1, lines.end()),
            (Lines{"Participant77,Zed Fake,z@example.edu,Remis,Bleu,10,\"10,00\",Oui,\"mardi 4 "
                   "février 2031, 16:05\",-",
                   "Participant78,Mo Mock,m@example.edu,Remis,Rouge,\"4,5\",\"10,00\",Oui,\"lundi "
                   "3 février 2031, 16:05\",-"}));
  EXPECT_EQ(
      fill_gradebook(groups,
                     parse_roster(replace_all(french_worksheet, "Oui,\"lundi", "Non,\"lundi"), "s"),
                     {"moodle"})
          .filled,
      1U);
  EXPECT_EQ(
      error_of([] { filled(replace_all(french_worksheet, "10,00", "Non   Oui"), {"moodle"}); }),
      "s.csv is graded on a scale (Non, Oui), so Moodle would drop every number. Set the "
      "assignment's grade type to points, and download the worksheet again");
  EXPECT_EQ(
      filled("Prénom,Nom,Courriel,Devoir : Sum (Brut)\nZed,Fake,zfake@example.edu,-\n", {"moodle"})
          .csv,
      "Courriel,Devoir : Sum (Brut)\nzfake@example.edu,12\n");
}

TEST(Gradebook, PutsTheTimeOfAnEarlierGradeSoThatMoodleReadsIt) {
  const Gradebook book = filled(
      replace_all(french_worksheet, ",-,", ",\"mercredi 5 février 2031, 09:30\","), {"moodle"});
  EXPECT_TRUE(book.csv.ends_with("16:05\",2031-02-05 09:30:00\n")) << book.csv;
  EXPECT_TRUE(book.remarks.back().starts_with("If your time zone in Moodle is west"));
}

Gradebook with_report(const std::string& sheet, const char* platform, const std::string& report) {
  ClassManifest sent = manifest();
  sent.students.back().submission = "zfake";
  return fill_gradebook(sent, parse_roster(sheet, "s"),
                        {.platform = platform, .comment = [=](const Student&) { return report; }});
}

// A comment as Moodle's worksheet gives it back.
std::string flattened(const std::string& html) {
  std::string text = replace_all(replace_all(html, "</p>", "   "), "\n", "   ");
  for (auto tag = text.find('<'); tag != std::string::npos; tag = text.find('<')) {
    text.erase(tag, text.find('>', tag) + 1 - tag);
  }
  for (const auto& [entity, letter] :
       {std::pair("&lt;", "<"), {"&gt;", ">"}, {"&quot;", "\""}, {"&amp;", "&"}}) {
    text = replace_all(text, entity, letter);
  }
  return text;
}

std::string worksheet_with(const std::string& grade, const std::string& comment) {
  return "Identifier,Full name,Grade,Maximum Grade,Last modified (grade),Feedback comments\n" +
         unguarded_csv_line({"Participant 7", "Zed Fake", grade, "10", "-", flattened(comment)});
}

TEST(Gradebook, AnyReportReplacesTheLastAndLeavesTheTeachersWords) {
  EXPECT_TRUE(rc::check([] {
    const std::string before = "<p>Zed&#39;s 1 &lt; 2</p>";
    const std::string after = "<p>Sum: 1 / 2 of it.</p><p>See me.</p>";
    std::string comment = before;
    for (int round = 0; round < 3; ++round) {
      const std::string report =
          "Sum" + text_from({"\n", " ", "<b>", "&amp;", "'", "\"", "[Automatic report]",
                             "[End of automatic report]", "<pre class=\"gradekit\">", "</pre>"});
      const std::string csv = with_report(worksheet_with("", comment), "moodle", report).csv;
      comment = parse_roster(csv, "s").rows.at(0).cells.back();
      RC_ASSERT(comment == before + fenced_report(report) + (round == 0 ? "" : after));
      comment += round == 0 ? after : "";
    }
  }));
}

TEST(Gradebook, LeavesOutAnUnchangedRowRatherThanFlattenItsComment) {
  const std::string comment = "<p><b>Good</b></p>" + fenced_report("Zed's\n  report\n");
  EXPECT_EQ(with_report(worksheet_with("10.00", comment), "moodle", "Zed's\n  report\n").filled,
            0U);
  EXPECT_EQ(with_report(worksheet_with("9.00", comment), "moodle", "Zed's\n  report\n").filled, 1U);
}

TEST(Gradebook, AddsTheReportToBlackboardsComments) {
  const std::string first =
      with_report("Username,Sum |8\nzfake,\nabe,1\n", "blackboard", "1 < 2").csv;
  EXPECT_EQ(first,
            "Username,Sum |8,Grading Notes,Notes Format,Feedback to Learner,Feedback Format\n"
            "zfake,12,,,\"<pre class=\"\"gradekit\"\">[Automatic report]\n1 &lt; 2\n"
            "[End of automatic report]</pre>\",HTML\n");
  EXPECT_EQ(with_report(first, "blackboard", "ok").csv, replace_all(first, "1 &lt; 2", "ok"));
  EXPECT_TRUE(
      contains(with_report("Username,Sum |8,Feedback to Learner,Grading Notes\nzfake,,Neat,Mine\n",
                           "blackboard", "ok")
                   .csv,
               "zfake,12,Mine,,\"Neat<pre"));
  EXPECT_EQ(error_of([] { with_report("Username,Sum |8\nzfake,3\n", "blackboard", "ok"); }),
            "s has grades in this column but not their comments, which an upload would erase. "
            "Download the column again, with Include Comments");
  EXPECT_THROW(with_report(canvas_sheet, "canvas", ""), Error);
}

TEST(Gradebook, RefusesAMaximumThatItCannotRead) {
  const auto error_for = [](const std::string& sheet, const char* from, const char* to,
                            const char* platform) {
    const std::string error = error_of([&] { filled(replace_all(sheet, from, to), {platform}); });
    return error.substr(0, error.find(". "));
  };
  EXPECT_EQ(error_for(canvas_sheet, "10.00", "", "canvas"),
            "s.csv: cannot read the maximum of 'Sum (8)' from ''");
  EXPECT_EQ(error_for(canvas_sheet, "10.00", "\"1,000.00\"", "canvas"),
            "'Sum (8)' is out of 1000, and the assignment out of 10");
  EXPECT_EQ(error_for(moodle_worksheet, "10.00", "###", "moodle"),
            "s.csv: cannot read the maximum of 'Grade' from '###'");
  EXPECT_EQ(error_for(blackboard_sheet, "10 Score", "10,000 Score", "blackboard"),
            "s.csv: cannot read the maximum of 'Sum [Total Pts: 10,000 Score] |8' from 'Total Pts: "
            "10,000 Score'");
  EXPECT_EQ(error_for(brightspace_sheet, "10 Weight", "x Weight", "brightspace"),
            "s.csv: cannot read the maximum of 'Sum Points Grade <Numeric MaxPoints:x Weight:5>' "
            "from 'x'");
  EXPECT_EQ(filled(replace_all(canvas_sheet, "10.00", ""), {"canvas", "", "score", 5}).filled, 2U);
}

TEST(Gradebook, AZeroForNothingSentReplacesNoSignOfWork) {
  ClassManifest absent = manifest();
  absent.students = {student("abe", "Abe Absent", {"missing", 0})};
  const auto rows_for = [&](const std::string& cell) {
    return fill_gradebook(absent, parse_roster("Username,Sum |8\nabe," + cell, "s"), {"blackboard"})
        .filled;
  };
  EXPECT_EQ(rows_for("") + rows_for("-") + rows_for("0.00"), 3U);
  EXPECT_EQ(rows_for("7") + rows_for("Needs Grading"), 0U);
  absent.students[0].adjustments.override = Override{};
  EXPECT_EQ(rows_for("7"), 1U);
}

TEST(Gradebook, KeepsAllThatFollowsAMarkerWithNoEnd) {
  std::string comment = "[Automatic report] Sum, Zed Fake: 9 / 10 My remark";
  for (int round = 0; round < 2; ++round) {
    const Gradebook book = with_report(worksheet_with("", comment), "moodle", "ok");
    comment = parse_roster(book.csv, "s").rows.at(0).cells.back();
    EXPECT_EQ(comment, "<p>Sum, Zed Fake: 9 / 10 My remark</p>" + fenced_report("ok"));
    EXPECT_EQ(contains(join(book.remarks, "\n"), "lacks a marker"), round == 0);
  }
  const CommentParts html =
      split_html_comment(replace_all(fenced_report("ok"), "[End of automatic report]", "Mine"));
  EXPECT_TRUE(contains(html.before, "Mine") && html.is_unfenced);
}

TEST(Gradebook, EscapesACommentInPlainText) {
  const std::string header = "Username,Sum |8,Feedback to Learner,Feedback Format\n";
  EXPECT_TRUE(
      contains(with_report(header + "zfake,,\"Good\nuse i<n\",PLAIN_TEXT", "blackboard", "ok").csv,
               "Good<br>use i&lt;n<pre"));
  EXPECT_TRUE(contains(with_report(header + "zfake,,<b>A</b>,SMART_TEXT", "blackboard", "ok").csv,
                       "<b>A</b><pre"));
}

TEST(Gradebook, ListsReplacedGradesAndReplacesNoneForUnreadWork) {
  ClassManifest graded = manifest();
  graded.students = {student("a", "", {"graded", 4}), student("b", "", {"graded", 4}),
                     student("c", "", {"refused", 0}), student("d", "", {"refused", 0})};
  const Gradebook book = fill_gradebook(
      graded, parse_roster("Username,Sum |8\na,8\nb,4.00\nc,8\nd,Needs Grading\n", "s"),
      {"blackboard"});
  EXPECT_EQ(book.csv, "Username,Sum |8\na,4\nb,4\nd,0\n");
  EXPECT_EQ(book.remarks.back(), "Replaces another grade in the sheet: a (8 -> 4)");
}

TEST(Gradebook, WarnsOfPartnersWhomCanvasWouldGiveOneGrade) {
  ClassManifest group = manifest();
  group.students[1].submission = group.students[3].submission = "red";
  const auto remarks = [&] {
    return join(fill_gradebook(group, parse_roster(canvas_sheet, "s"), {"canvas"}).remarks, "\n");
  };
  EXPECT_TRUE(contains(remarks(), "individually': Fake, Zed (12) and Mock, Mo (4.5)"));
  group.students[1].grade = group.students[3].grade;
  EXPECT_FALSE(contains(remarks(), "Partners"));
}

TEST(Gradebook, LeavesOutARowThatChangedSinceItWasGraded) {
  const std::string sheet =
      "Identifier,Full name,Status,Group,Grade,Maximum Grade,Last modified (submission),Last "
      "modified (grade)\nParticipant 7,Zed Fake,Submitted,Red,,10,3 February 2031 16:05,-\n";
  const auto rows_with = [&](const char* from, const char* to) {
    return filled(replace_all(sheet, from, to),
                  {.platform = "moodle", .roster = parse_roster(sheet, "r")})
        .filled;
  };
  EXPECT_EQ(rows_with("Submitted", "Submitted - Graded"), 1U);
  EXPECT_EQ(rows_with("February", "février"), 1U);
  EXPECT_EQ(rows_with("Red", "Blue"), 0U);
  EXPECT_EQ(rows_with("3 Feb", "9 Feb"), 0U);
  EXPECT_EQ(rows_with("Submitted", "Submitted - Extension granted until: 9 May 2031 9:00"), 0U);
}

TEST(Gradebook, GivesCanvasNothingThatItWouldSkip) {
  const Gradebook book = filled(replace_all(canvas_sheet, "5,,100", "5,N/A,100"), {"canvas"});
  EXPECT_EQ(book.filled, 1U);
  EXPECT_TRUE(book.remarks.back().starts_with("Not assigned") &&
              book.remarks.back().ends_with("Mock, Mo"));
  EXPECT_EQ(error_of([] {
              filled(canvas_sheet, {"canvas", "Final Grade project"});
            }),
            "Canvas ignores a column whose title has 'Final Grade', as 'Final Grade project' does: "
            "rename it");
  EXPECT_EQ(filled("Student,ID,SIS User ID,Section,Sum (8)\nMo Mock,12,7,A,\n", {"canvas"}).csv,
            "Student,ID,Section,Sum (8)\nMo Mock,12,A,4.5\n");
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

TEST(Gradebook, GivesAGradeOnlyToARowThatIsShownToBeTheirs) {
  const auto row_of = [](const Identity& who) {
    ClassManifest one = manifest();
    one.students.push_back({.sender = {"x"}, .identity = who, .grade = {"graded", 7}});
    const Roster sheet = parse_roster(
        "Full name,Username,Email address,Assignment: Sum (Real)\nZed Fake,zfake,z@x.edu,-\n"
        "Jo Lee,jlee2,j2@x.edu,-\nJamie Lee,jlee,j@x.edu,-\nAlex Kim,ak,k2@x.edu,-\n",
        "s");
    for (const std::string& line : split_lines(fill_gradebook(one, sheet, {"moodle"}).csv)) {
      if (line.ends_with(",7")) {
        return line;
      }
    }
    return std::string();
  };
  EXPECT_EQ(row_of({"", {{"github", "jlee"}}}), "");
  EXPECT_TRUE(contains(row_of({"", {{"id", "jlee2"}, {"github", "jlee"}}}), "j2@x.edu"));
  EXPECT_EQ(row_of({"Alex Kim", {{"email", "k1@x.edu"}}}), "");
  EXPECT_TRUE(contains(row_of({"Alex Kim", {}}), "k2@x.edu"));
  EXPECT_EQ(row_of({"Jill Lee", {{"email", "jlee@y.org"}}}), "");
  EXPECT_EQ(row_of({"Jill Lee", {{"student_id", "jlee"}}}), "");
  EXPECT_TRUE(contains(row_of({"Jamie Q. Lee", {{"email", "jlee@y.org"}}}), "j@x.edu"));
}

TEST(Gradebook, NeedsNoSheetWhereTheIdsAreKnown) {
  EXPECT_EQ(split_lines(fill_gradebook(manifest(), std::nullopt, {"canvas"}).csv),
            (Lines{"Student,ID,SIS User ID,SIS Login ID,Section,Sum", "    Points Possible,,,,,10",
                   "Mo Mock,,,mmock,,4.5", "'=cmd(),,,stranger,,1", "Zed Fake,,,zfake,,12"}));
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
