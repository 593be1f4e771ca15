#include <fmt/core.h>
#include <gmock/gmock.h>

#include "grading/course/marks/mark_book.hpp"
#include "harness/tests/support/lab.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

using testing::HasSubstr;
using testing::Not;

constexpr const char* rubric = R"(
[[check]]
id = "runs"
points = 9
run = [{ exit_code = 0 }]

[[check]]
id = "style"
points = 6
by_hand = true
deductions = [{ id = "magic", text = "Magic number", points = 0.5, cap = 2 }]
)";
constexpr const char* program = "int main() {\n  return 7 - 7;\n}\n";

class MarkedClass : public testing::Test {
protected:
  MarkedClass() {
    write("class/ann/main.cpp", program);
    write("class/bob/main.cpp", "int main() { does not build }\n");
  }

  void write(const std::string& name, const std::string& text) const {
    write_file(lab.path() / name, text);
  }
  std::string read(const std::string& name) const { return read_file(lab.path() / name); }

  ShellResult try_grade(const std::string& options) const {
    return lab.run("gradekit grade lab class --allow-unconfined " + options);
  }
  ShellResult grade(const std::string& options = "", const std::string& out = "out") const {
    const ShellResult result = try_grade(options + " --out " + out);
    EXPECT_EQ(result.code, 0) << result.err;
    return result;
  }
  ShellResult grade_with_sheet(const std::string& rows, const std::string& out = "out") const {
    write("marks.csv", "id,check,points,comment\n" + rows);
    return grade("--marks marks.csv", out);
  }
  nlohmann::json result_of(const std::string& id) const {
    return nlohmann::json::parse(read("out/results/" + id + ".json"));
  }
  nlohmann::json style_of(const std::string& id) const { return check_in(result_of(id), "style"); }

  /// As the marking page would: a deduction at Ann's second line, and done.
  void mark_ann() const {
    Mark verdict = {.kind = Mark::Kind::verdict,
                    .owner = {"ann", "ann"},
                    .digest = result_of("ann")["submission_digest"],
                    .check = "style"};
    Mark note = verdict;
    note.kind = Mark::Kind::note;
    note.location = {"main.cpp", 2};
    note.quote = "return 7 - 7;";
    note.deduction = "magic";
    note.text = "<b>Seven?</b>";
    MarkBook(lab.path() / "out", "lab").record({.by = "Mo", .adds = {note, verdict}});
  }

  Lab lab{rubric, {{"reference/main.cpp", program}}};
};

TEST_F(MarkedClass, ASelfCheckDoesNotFailOnIt) {
  const nlohmann::json result = lab.check({{"main.cpp", program}});
  EXPECT_EQ(result["max_score"], 15);
  EXPECT_EQ(check_in(result, "style")["status"], "pending");
  for (const std::string command :
       {"gradekit check student --assignment lab",
        "gradekit handout lab --out handout && cp student/main.cpp handout && handout/check"}) {
    const ShellResult checked = lab.run(command);
    EXPECT_EQ(checked.code, 0) << checked.out << checked.err;
    EXPECT_THAT(checked.out, HasSubstr("marked later"));
  }
}

TEST_F(MarkedClass, ExportRefusesUnfinishedGradesAndTakesInMarksByItself) {
  EXPECT_THAT(grade().out, HasSubstr("Still to mark by hand: ann, bob"));
  EXPECT_THAT(read("out/index.html"), HasSubstr(">2</span> Still to mark by hand"));
  mark_ann();
  const ShellResult refused = lab.run("gradekit export out --to feedback");
  EXPECT_EQ(refused.code, 2);
  EXPECT_THAT(refused.err, HasSubstr("Still to mark by hand (1): bob\n"));
  EXPECT_FALSE(fs::exists(lab.path() / "out/export"));

  EXPECT_EQ(lab.run("gradekit export out --to feedback --unfinished").code, 0);
  EXPECT_THAT(read("out/grades.csv"), HasSubstr("\nann,14.5,15,"));
  EXPECT_THAT(read("out/grades.csv"), HasSubstr("pending: style"));
  const std::string page = read("out/export/feedback/ann.html");
  const std::string after_line = page.substr(page.find(R"(data-line="2")"));
  EXPECT_THAT(after_line.substr(0, after_line.find(R"(data-line="3")")),
              HasSubstr("Magic number (-0.5)\n&lt;b&gt;Seven?"));
  EXPECT_THAT(page, Not(HasSubstr("<b>Seven")));
  EXPECT_THAT(read("out/export/feedback/ann.txt"), HasSubstr("<b>Seven?</b>"));
}

TEST_F(MarkedClass, MarksFollowAChangedDeductionAndAResubmission) {
  grade();
  mark_ann();
  write("lab/assignment.toml", replace_all(read("lab/assignment.toml"), "0.5", "1.5"));
  EXPECT_THAT(grade().out, HasSubstr("0 run, 2 unchanged"));
  EXPECT_EQ(result_of("ann")["score"], 13.5);

  write("class/ann/main.cpp", std::string("// Mended\n\n") + program);
  EXPECT_THAT(grade().out, HasSubstr("Marks that need another look: ann"));
  EXPECT_EQ(style_of("ann")["status"], "pending");
  EXPECT_EQ(style_of("ann")["score"], 4.5);
  EXPECT_EQ(style_of("ann")["line_notes"][0]["line"], 4);
}

TEST_F(MarkedClass, ThePolicyIsAppliedAfreshToTheMarkedScore) {
  // Before the marks, the penalty can take only the 9 points that there are.
  write("policy.toml",
        "format = 1\n[[manual]]\nstudent = 'ann'\npoints = -12\nreason = 'x'\n"
        "[[override]]\nstudent = 'bob'\nscore = 3\nreason = 'x'\n");
  grade("--policy policy.toml");
  EXPECT_EQ(result_of("ann")["score"], 0);
  mark_ann();
  EXPECT_EQ(lab.run("gradekit export out --to feedback").code, 0);
  EXPECT_EQ(result_of("ann")["score"], 2.5);
  EXPECT_EQ(result_of("bob")["score"], 3);
}

TEST_F(MarkedClass, ManualPointsAboveTheMaximumGetAWarning) {
  write("lab/assignment.toml",
        replace_all(read("lab/assignment.toml"), "points = 6", "points = 1"));
  write("policy.toml", "format = 1\n[[manual]]\nstudent = 'ann'\npoints = 6\nreason = 'Style'\n");
  EXPECT_THAT(grade("--policy policy.toml").err,
              HasSubstr("Warning: ann: [[manual]] points lift the grade to 15, above the maximum "
                        "of 10.\n"));
  write("policy.toml", "format = 1\n[[override]]\nstudent = 'ann'\nscore = 85\nreason = 'x'\n");
  grade();
  EXPECT_THAT(
      lab.run("gradekit export out --to feedback --unfinished").err,
      HasSubstr("Warning: ann: An [[override]] sets the grade to 85, above the maximum of 10.\n"));
}

TEST_F(MarkedClass, ASheetGoesOutBlankAndComesBackAsSpreadsheetsSaveIt) {
  grade();
  const auto blank = split_lines(lab.run("gradekit export out --to marks --out -").out);
  ASSERT_EQ(blank.size(), 3);
  EXPECT_EQ(blank[0], "id,check,points,comment,out_of,name,so_far,version,seen");
  EXPECT_THAT(blank[1], testing::StartsWith("ann,style,,,6,"));

  write("filled.csv",
        "\xEF\xBB\xBFWeek 3;;;\r\nCheck;ID;Comment;Points\r\n"
        "style;ann;\"Good;\r\nbut terse\";4,5\r\n;;;\r\nstyle;BOB;;2\r\n");
  EXPECT_THAT(grade("--marks filled.csv").out, HasSubstr("Took 2 rows from filled.csv.\n"));
  EXPECT_EQ(result_of("ann")["score"], 13.5);
  EXPECT_EQ(style_of("ann")["line_notes"][0]["message"], "Good;\nbut terse");
  EXPECT_EQ(result_of("bob")["status"], "build_failed");
  EXPECT_EQ(result_of("bob")["score"], 2);
  EXPECT_EQ(lab.run("gradekit export out --to marks --out filled.csv").code, 2);

  // The old sheet does not vouch for new work, and one made for the new work does.
  write("class/ann/main.cpp", std::string(program) + "// Mended\n");
  EXPECT_THAT(grade("--marks filled.csv").out, HasSubstr("passed over 2 taken before"));
  EXPECT_EQ(style_of("ann")["status"], "pending");
  write("again.csv", replace_all(lab.run("gradekit export out --to marks --out -").out,
                                 "ann,style,,", "ann,style,4.5,"));
  grade("--marks again.csv");
  EXPECT_EQ(style_of("ann")["status"], "failed");
}

TEST_F(MarkedClass, ASheetWithABadRowIsRefusedWhole) {
  write("marks.csv",
        "id,check,points,comment\nbob,style,1,\nann,style,6.5,\nzed,style,1,\n"
        "ann,runs,1,\nann,style,4/6,\nbob,style,2,\nann,style,4,5,Good\n");
  const ShellResult result = try_grade("--out out --marks marks.csv");
  EXPECT_EQ(result.code, 2);
  EXPECT_EQ(result.err,
            "gradekit: marks.csv:3: 6.5 for ann is above the maximum of 'style', which is 6\n"
            "marks.csv:4: no student has the id 'zed'\n"
            "marks.csv:5: 'runs' is not a check that is marked by hand: those are style\n"
            "marks.csv:6: '4/6' for ann is not a number of points from 0 to 6\n"
            "marks.csv:7: line 2 marks 'style' of the submission bob too, and differently\n"
            "marks.csv:8: it has more cells than the header: put quotes around a cell with a "
            "comma\nNo mark was taken from the sheet, because of 6 rows.\n");
  EXPECT_FALSE(fs::exists(lab.path() / "out/marks"));
}

TEST_F(MarkedClass, ShardsBringTheirMarksAndKeepThoseOfTheWhole) {
  grade();
  mark_ann();
  write("marks.csv", "id,check,points\nbob,style,2\n");
  grade("--shard 1/2 --marks marks.csv", "one");
  grade("--shard 2/2 --marks marks.csv", "two");
  EXPECT_EQ(lab.run("gradekit merge one two --out out").code, 0);
  EXPECT_EQ(result_of("ann")["score"], 14.5);
  EXPECT_EQ(result_of("bob")["score"], 2);
}

TEST_F(MarkedClass, MarkersCopiesMergeWithConflictsShown) {
  grade();
  lab.run("cp -r out mo && cp -r out jo");
  grade_with_sheet("ann,style,4,\nbob,style,1,\n", "mo");
  grade_with_sheet("ann,style,5,\n", "jo");
  const ShellResult merged = lab.run("gradekit merge mo jo --out out");
  EXPECT_THAT(merged.out, HasSubstr("Marks in conflict (1): ann\n"));
  EXPECT_EQ(result_of("bob")["score"], 1);
  EXPECT_EQ(style_of("ann")["status"], "pending");
  EXPECT_EQ(lab.run("gradekit export out --to feedback").code, 2);

  grade_with_sheet("ann,style,4.5,\n");
  EXPECT_THAT(lab.run("gradekit merge --marks mo --out out").out,
              HasSubstr("Took 0 new actions from the markers' copies.\nEverything is marked.\n"));
  EXPECT_EQ(result_of("ann")["score"], 13.5);
}

TEST_F(MarkedClass, AnOldSheetUndoesNoAppeal) {
  write("monday.csv", "id,check,points,comment\nann,style,2,First go\nbob,style,6,\n");
  write("appeal.csv", "id,check,points,comment\nann,style,5,Appeal granted\n");
  grade("--marks monday.csv");
  grade("--marks appeal.csv");
  EXPECT_THAT(grade("--marks monday.csv").out,
              HasSubstr("Took 0 rows from monday.csv, and passed over 2 taken before.\n"
                        "Later marking stands for ann (style)."));
  EXPECT_EQ(style_of("ann")["score"], 5);
  EXPECT_EQ(style_of("ann")["line_notes"][0]["message"], "Appeal granted");

  // A sheet that was made before a mark, and is first read after it, has not seen it.
  const std::string blank = lab.run("gradekit export out --to marks --out -").out;
  grade_with_sheet("ann,style,5.5,\n");
  write("slow.csv", replace_all(blank, "ann,style,,", "ann,style,1,"));
  EXPECT_THAT(grade("--marks slow.csv").out, HasSubstr("Marks in conflict: ann"));
}

TEST_F(MarkedClass, ASheetCanBeCorrectedAndChangedBack) {
  grade();
  const std::string blank = lab.run("gradekit export out --to marks --out -").out;
  for (const int points : {4, 5, 4}) {
    write("marks.csv", replace_all(blank, "ann,style,,", fmt::format("ann,style,{},", points)));
    grade("--marks marks.csv");
    EXPECT_EQ(style_of("ann")["score"], points);
  }
}

TEST_F(MarkedClass, ACommentThatIsClearedInItsSheetGoes) {
  for (const char* points : {"2", "6"}) {
    grade_with_sheet(fmt::format("ann,style,2,Meant for Bob {}\n", points));
    EXPECT_THAT(style_of("ann").dump(), HasSubstr("Meant for Bob"));
    grade_with_sheet(fmt::format("ann,style,{},\n", points));
    EXPECT_THAT(style_of("ann").dump(), testing::Not(HasSubstr("Meant for Bob")));
    EXPECT_EQ(style_of("ann")["score"].get<double>(), std::stod(points));
  }
}

TEST_F(MarkedClass, ABlankedRowWithdrawsItsComment) {
  write("marks.csv", "id,check,points,comment\nann,style,5,Meant for Bob\n");
  grade("--marks marks.csv");
  write("marks.csv", "id,check,points,comment\nann,style,,\nbob,style,,\nzed,style,,\n");
  EXPECT_THAT(grade("--marks marks.csv").out, HasSubstr("Took 1 row from marks.csv.\n"));
  EXPECT_THAT(style_of("ann").dump(), testing::Not(HasSubstr("Meant for Bob")));

  // The point that was deducted is not one that is marked later.
  write("class/ann/main.cpp", std::string(program) + "// Mended\n");
  grade();
  lab.run("gradekit export out --to feedback --unfinished --out feedback");
  EXPECT_THAT(read("feedback/ann.txt"), HasSubstr("14 / 15, 6 points awaiting another look"));
}

TEST_F(MarkedClass, TwoSheetsUnderOneNameAreNoCorrection) {
  grade();
  const auto filled = [&](const std::string& row) {
    return replace_all(lab.run("gradekit export out --to marks --out -").out, "ann,style,,", row);
  };
  const std::string first = filled("ann,style,5,");
  const std::string second = filled("ann,style,2,");
  write("marks.csv", first);
  grade("--marks marks.csv");
  write("marks.csv", second);
  EXPECT_THAT(grade("--marks marks.csv").out, HasSubstr("Marks in conflict: ann"));
}

TEST_F(MarkedClass, ACopiedFileCountsOnceAndAMissingOneStopsTheExport) {
  grade_with_sheet("bob,style,1,\n");
  mark_ann();
  lab.run("cp -r out/marks backup && cp backup/$(ls backup | tail -1) out/marks/copy.json");
  EXPECT_EQ(lab.run("gradekit export out --to feedback").code, 0);
  EXPECT_EQ(result_of("ann")["score"], 14.5);
  lab.run("rm out/marks/copy.json out/marks/$(ls backup | tail -1)");
  EXPECT_THAT(lab.run("gradekit export out --to feedback").err, HasSubstr("look (1): ann\n"));
  EXPECT_THAT(read("out/index.html"), HasSubstr("Marks are missing: restore marks/2"));
  EXPECT_EQ(lab.run("cp backup/* out/marks && gradekit export out --to feedback").code, 0);
  EXPECT_EQ(result_of("ann")["score"], 14.5);
}

TEST_F(MarkedClass, LitterReopensNothingAndANewWriteUpDoes) {
  grade();
  mark_ann();
  write("class/ann/main.o", "junk");
  grade();
  EXPECT_EQ(style_of("ann")["status"], "failed");

  grade_with_sheet("ann,style,3,\n");
  write("class/ann/answers.md", "It commutes.\n");
  write("class/ann/Makefile", "all:\n");
  write("class/ann/doc/proof.pdf", "%PDF-\xE2\xE3");
  EXPECT_THAT(grade().out, HasSubstr("Marks that need another look: ann"));
  lab.run("gradekit export out --to sources --out sources");
  EXPECT_EQ(read("sources/ann/answers.md"), "It commutes.\n");
  EXPECT_EQ(read("sources/ann/Makefile"), "all:\n");
  EXPECT_EQ(read("sources/ann/doc/proof.pdf"), "%PDF-\xE2\xE3");
}

TEST_F(MarkedClass, APdfThatIsAskedForIsNotTakenForText) {
  write("lab/assignment.toml",
        read("lab/assignment.toml") + "[submission]\nfiles = ['main.cpp', 'proof.pdf']\n");
  write("lab/reference/proof.pdf", "%PDF-\xE2\xE3");
  EXPECT_THAT(grade().err, Not(HasSubstr("windows-1252")));
}

TEST_F(MarkedClass, MarksFollowARenamedFolderAndCanBeMoved) {
  grade();
  mark_ann();
  fs::rename(lab.path() / "class/ann", lab.path() / "class/anna");
  EXPECT_THAT(grade().out, HasSubstr("The marks of ann now belong to anna.\n"));
  EXPECT_EQ(result_of("anna")["score"], 14.5);

  // With other files too, nothing shows who it is.
  fs::rename(lab.path() / "class/anna", lab.path() / "class/nan");
  write("class/nan/main.cpp", std::string(program) + "// Mended\n");
  write("lab/assignment.toml", replace_all(read("lab/assignment.toml"), "style", "looks"));
  grade();
  EXPECT_EQ(result_of("nan")["score"], 9);
  EXPECT_THAT(read("out/index.html"), HasSubstr("--move-student ann=NEW"));
  EXPECT_EQ(lab.run("gradekit mark out --move-student ann=zed").err,
            "gradekit: no student 'zed' has a submission in the class\n");
  EXPECT_THAT(lab.run("gradekit mark out --move-student ann=nan").out,
              HasSubstr("Moved 2 marks from ann to nan.\n"));
  EXPECT_THAT(lab.run("gradekit mark out --move-check style=looks").out,
              HasSubstr("Moved 2 marks from style to looks.\n"));
  EXPECT_EQ(result_of("nan")["score"], 14.5);
}

TEST_F(MarkedClass, PagesAddUpAndPromiseNothingFalse) {
  write("policy.toml", "format = 1\n[[override]]\nstudent = 'ann'\nscore = 12\nreason = 'Ill'\n");
  write("marks.csv", "id,check,points,comment\nbob,style,5.5,\nann,style,,Begun well\n");
  grade("--policy policy.toml --marks marks.csv");
  lab.run("gradekit export out --to feedback --out feedback");
  for (const std::string type : {"html", "txt"}) {
    const std::string bob = read("feedback/bob." + type);
    EXPECT_THAT(bob, testing::AllOf(HasSubstr("5.5 / 6"), HasSubstr("0 / 9")));
    EXPECT_THAT(to_lower(bob), Not(HasSubstr("fail" + std::string(type == "txt" ? "" : "ed"))));
    const std::string ann = read("feedback/ann." + type);
    EXPECT_THAT(ann, testing::AllOf(HasSubstr("staff set this grade"), HasSubstr("Begun well")));
    EXPECT_THAT(ann, Not(HasSubstr("later")));
  }
}

TEST_F(MarkedClass, AChangeOfGradeNamesWhatChangedAndNotWhatIsPending) {
  write("policy.toml", "format = 1\n[[manual]]\nstudent = 'ann'\npoints = -1\nreason = 'a; b'\n");
  grade("--policy policy.toml");
  grade("--policy none");
  EXPECT_THAT(read("out/grade-changes.csv"), HasSubstr("no longer: manual -1 (a; b)"));
  EXPECT_THAT(read("out/grade-changes.csv"), Not(HasSubstr("pending")));
}

TEST_F(MarkedClass, MistakesInTheRubricAreNamed) {
  const std::string sound = read("lab/assignment.toml");
  const auto error_for = [&](const std::string& toml) {
    write("lab/assignment.toml", toml);
    return try_grade("--out out").err;
  };
  EXPECT_THAT(error_for(replace_all(sound, "0.5", "-0.5")),
              HasSubstr("'points' is what the deduction takes away: from 0 to the check's 6"));
  EXPECT_THAT(error_for(replace_all(sound, "cap = 2", "cap = 0.25")),
              HasSubstr("'cap' is the most that a deduction takes in all"));
  EXPECT_THAT(error_for(sound + "[[check]]\nid = 'b'\npoints = 1\nby_hand = true\n"
                                "depends_on = 'style'\n"),
              HasSubstr("no check can depend on 'style'"));
}

}  // namespace
}  // namespace gradekit
