// The real `grade`, `merge` and `export`, on invented students.

#include <gtest/gtest.h>

#include <csignal>

#include "grading/course/roster/spreadsheet.hpp"
#include "grading/course/roster/tests/sample_sheets.hpp"
#include "grading/intake/archive.hpp"
#include "harness/tests/support/errors.hpp"
#include "harness/tests/support/shell.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

const std::string deadline =
    "[deadline]\ndue = 2031-02-03T23:59:00\ntime_zone = 'Europe/Paris'\npenalty_per_day = 1\n";

class Course : public testing::Test {
protected:
  Course() {
    write_folder(path("sum"), read_folder(source_folder() / "grading/course/classroom/tests/sum"));
  }

  fs::path path(const std::string& name) const { return m_folder.path() / name; }
  void write(const FileSet& files) const { write_folder(m_folder.path(), files); }
  std::string read(const std::string& name) const { return read_file(path(name)); }
  ShellResult run(const std::string& command) const { return shell(command, m_folder.path()); }

  std::string succeed(const std::string& command) const {
    const ShellResult result = run(command);
    EXPECT_EQ(result.code, 0) << command << '\n' << result.out << result.err;
    return result.out;
  }

  std::string refusal(const std::string& command) const {
    const ShellResult result = run(command);
    EXPECT_EQ(result.code, 2) << command;
    return result.err.empty() ? "" : split_lines(result.err).back();
  }

  std::string grade(const std::string& flags = "") const {
    return succeed("gradekit grade sum class --out out " + flags);
  }

  // "id score status"
  Lines grades() const {
    Lines lines;
    for (const auto& [line, cells] : parse_spreadsheet(read("out/grades.csv"), "grades.csv").rows) {
      lines.push_back(cells.at(0) + ' ' + cells.at(1) + ' ' + cells.at(4));
    }
    return {lines.begin() + 1, lines.end()};
  }

  static std::string right() {
    return read_file(source_folder() / "grading/course/classroom/tests/sum/reference/main.cpp");
  }
  static std::string wrong() {
    return replace_all(right(), "left + right", "left + (right < 0 ? -right : right)");
  }

  void write_class() const {
    write({{"class/zfake/main.cpp", right()},
           {"class/mmock.zip", make_zip({{"work/main.cpp", wrong()}})},
           {"class/=broken/main.cpp", "int main( {"},
           {"class/torn.zip", "PK\x03\x04"}});
  }

  Lines gradebook(const FileSet& download, const std::string& sheet, const std::string& platform,
                  const std::string& policy = deadline) const {
    write({{"download.zip", make_zip(download)}, {"sheet.csv", sheet}, {"policy.toml", policy}});
    succeed("gradekit grade sum download.zip --out out --roster sheet.csv --policy policy.toml");
    // The results folder must be enough.
    succeed("rm -r sum download.zip sheet.csv policy.toml && gradekit review out --all");
    succeed("gradekit export out --to " + platform);
    return split_lines(read("out/export/" + platform + ".csv"));
  }

private:
  TempFolder m_folder;
};

TEST_F(Course, ReadsAZipsNamesByTheEncodingThatItRemembers) {
  write({{"class.zip", replace_all(make_zip({{"M?ller/notes.md", ""}}), "M?ller", "M\x81ller")}});
  for (const std::string flags : {"--encoding windows-1251 --roster roster.csv", ""}) {
    write({{"roster.csv", "id\nMБller\n"}});
    succeed("gradekit grade sum class.zip --out out " + flags);
    EXPECT_EQ(grades(), Lines{"MБller 0 refused"});
  }
}

TEST_F(Course, FromCanvasToItsGradebook) {
  EXPECT_EQ(
      gradebook({{"fakezed_11_5_main-1.cpp", right()}, {"mockmo_LATE_12_6_main.cpp", wrong()}},
                canvas_sheet, "canvas"),
      (Lines{"Student,ID,SIS User ID,SIS Login ID,Section,Sum (8)", "    Points Possible,,,,,10.00",
             "\"Fake, Zed\",11,0012,zfake,A,10", "\"Mock, Mo\",12,11,mmock,A,6"}));
  EXPECT_TRUE(contains(read("out/index.html"), "The download says only LATE"));
  EXPECT_TRUE(contains(read("out/index.html"), "Absent, Abe"));
}

TEST_F(Course, AReviewTakesAnyIdOfTheRoster) {
  write({{"class/mockmo_LATE_12_6_main.cpp", right()},
         {"policy.toml", deadline},
         {"roster.csv",
          "Student,ID,SIS User ID,SIS Login ID,Section\n\"Mock, Mo\",12,S77,mmock,A\n"
          "\"Mock, Mo\",13,S78,mmock2,A\n"}});
  grade("--policy policy.toml --roster roster.csv");
  EXPECT_TRUE(contains(refusal("gradekit review out 'Mock, Mo'"), "give one of those ids"));
  EXPECT_TRUE(succeed("gradekit review out S77").starts_with("Recorded your review of 1 grade."));
  succeed("gradekit review out 12 mmock");
}

TEST_F(Course, ADoubtIsInTheGradesAndHoldsTheirExportUntilItIsReviewed) {
  write({{"class/fakezed_11_5_main.cpp", right()},
         {"class/mockmo_LATE_12_6_main.cpp", right()},
         {"policy.toml", deadline}});
  EXPECT_TRUE(
      contains(grade("--policy policy.toml"), "To review grades in doubt: gradekit review out"));
  const auto attention = [&](std::size_t row) {
    return parse_spreadsheet(read("out/grades.csv"), "grades.csv").rows.at(row).cells.back();
  };
  EXPECT_EQ(attention(0), "attention");
  EXPECT_EQ(attention(1), "");
  EXPECT_TRUE(attention(2).starts_with("Marked late, time unknown: The download says only LATE"));
  const std::string exporting = "gradekit export out --to feedback";
  EXPECT_EQ(run(exporting).err,
            "gradekit: some grades are in doubt:\n  Marked late, time unknown (1): mockmo_12\n"
            "'gradekit review out' says why. When you have looked, run 'gradekit review out ID...' "
            "or 'gradekit review out --all'. Or add --unfinished to export the grades as they "
            "stand.\n");
  succeed(exporting + " --unfinished");
  EXPECT_TRUE(succeed("gradekit review out").starts_with("mockmo_12: Marked late, time unknown: "));
  EXPECT_EQ(refusal("gradekit review out mockmo_1"),
            "gradekit: no student has the id 'mockmo_1'; did you mean 'mockmo_12'?");
  EXPECT_EQ(succeed("gradekit review out mockmo_12"),
            "Recorded your review of 1 grade.\nNo grade is in doubt.\n");
  grade();
  succeed(exporting);
  EXPECT_TRUE(attention(2).starts_with("Marked late, time unknown (reviewed): "));
  EXPECT_FALSE(fs::exists(path("out/grades-edited-1.csv")));

  write({{"class/mockmo_LATE_12_6_main.cpp", wrong()}});
  grade();
  EXPECT_EQ(run(exporting).code, 2);
  write({{"policy.toml",
          deadline + "[[override]]\nstudent = 'mockmo_12'\nscore = 3\nreason = 'Late'\n"}});
  grade();
  succeed(exporting);
}

TEST_F(Course, FromMoodleToItsWorksheet) {
  EXPECT_EQ(
      gradebook({{"Zed Fake_77_assignsubmission_file/main.cpp", right()},
                 {"Mo Mock_78_assignsubmission_file/main.cpp", wrong()}},
                moodle_worksheet, "moodle"),
      (Lines{
          "Identifier,Full name,Email address,Grade,Maximum Grade,Last modified "
          "(submission),Last modified (grade)",
          "Participant 77,Zed Fake,zed@example.edu,10,10.00,\"Monday, 3 February 2031, 4:05 PM\",-",
          "Participant 78,Mo Mock,mo@example.edu,5,10.00,\"Tuesday, 4 February 2031, 9:00 "
          "AM\",-"}));
}

TEST_F(Course, FromBlackboardToItsGradebook) {
  EXPECT_EQ(gradebook({{"Sum_zfake_attempt_2025-02-01-09-00-00_main.cpp", wrong()},
                       {"Sum_zfake_attempt_2025-02-05-09-00-00_main.cpp", right()},
                       {"Sum_mmock_attempt_2025-02-03-23-58-00_main.cpp", wrong()}},
                      blackboard_sheet, "blackboard",
                      "zero_if_missing = true\n" + replace_all(deadline, "2031", "2025")),
            (Lines{"Last Name,First Name,Username,Student ID,Sum [Total Pts: 10 Score] |8",
                   "Fake,Zed,zfake,0012,8", "Mock,Mo,mmock,0013,6", "Absent,Abe,abe,0014,0"}));
}

TEST_F(Course, FromBrightspaceToItsGradebook) {
  EXPECT_EQ(gradebook({{"5-9 - Zed Fake - Feb 3, 2031 405 PM/main.cpp", right()},
                       {"6-9 - Mo Mock - Feb 4, 2031 1205 AM/main.cpp", wrong()}},
                      brightspace_sheet, "brightspace"),
            (Lines{"OrgDefinedId,Username,Sum Points Grade <Numeric MaxPoints:10 Weight:5>,"
                   "End-of-Line Indicator",
                   "#0012,#zfake,10,#", "#0013,#mmock,5,#"}));
}

TEST_F(Course, FromGitHubClassroomToCanvas) {
  write({{"class/lab-1-zf-dev/main.cpp", right()},
         {"class/lab-1-MMock7/main.cpp", wrong()},
         {"canvas.csv", canvas_sheet},
         {"names.csv",
          "identifier,github_username,github_id,name\n\"Fake, Zed\",zf-dev,1,\n"
          "\"Mock, Mo \",MMock7,2,Zed Fake\n"},
         {"grades.csv", "github_username,roster_identifier\nzf-dev,zfake\nMMock7,mmock\n"}});
  for (const std::string roster : {"names.csv", "grades.csv"}) {
    grade("--roster " + roster);
    EXPECT_TRUE(succeed("gradekit export out --to canvas --sheet canvas.csv --out -")
                    .ends_with("\"Fake, Zed\",11,0012,zfake,A,10\n\"Mock, Mo\",12,11,mmock,A,6\n"));
  }
}

TEST_F(Course, FromGradescopeWithPartnersToCanvas) {
  const Lines lines =
      gradebook({{"submission_5/main.cpp", right()}, {"submission_metadata.yml", R"(submission_5:
  :submitters:
  - {":name": Z. Fake, ":sid": '0012', ":email": z@example.edu}
  - {":name": Abe, ":email": abe@example.edu}
  :created_at: 2031-02-03 23:30:00.000000000 Z
)"}},
                canvas_sheet, "canvas");
  EXPECT_EQ(Lines(lines.begin() + 2, lines.end()),
            (Lines{"\"Fake, Zed\",11,0012,zfake,A,9", "\"Absent, Abe\",13,0014,abe,B,9"}));
  succeed("gradekit export out --to sources");
  EXPECT_EQ(read_folder(path("out/export/sources")),
            (FileSet{{"z@example.edu/main.cpp", right()}}));
}

TEST_F(Course, GradesAFolderAndReturnsFeedback) {
  write_class();
  EXPECT_EQ(grade(),
            "Graded 4 submissions.\nMean 4, median 3, out of 10.\n\n"
            "To look at, with details in the report:\n  Did not build: =broken\n  Refused: torn\n\n"
            "Grades: out/grades.csv\nReport: out/index.html\n");
  EXPECT_EQ(grades(), (Lines{"'=broken 0 build_failed", "mmock 6 graded", "torn 0 refused",
                             "zfake 10 graded"}));
  EXPECT_EQ(fs::status(path("out")).permissions(), fs::perms::owner_all);
  EXPECT_TRUE(contains(read("out/results/torn.json"), "\"max_score\": 10"));

  succeed("gradekit export out --to feedback");
  EXPECT_TRUE(contains(read("out/pages/mmock.html"), "-31335"));
  for (const char* name : {"mmock.html", "mmock.txt"}) {
    const std::string feedback = read(std::string("out/export/feedback/") + name);
    EXPECT_TRUE(contains(feedback, "Adds a negative number"));
    EXPECT_FALSE(contains(feedback, "-3133") || contains(feedback, "zfake"));
  }
  EXPECT_EQ(refusal("gradekit export out --to sources --out class"),
            "gradekit: class is not an empty folder: choose another --out");
}

TEST_F(Course, ASecondRunDoesOnlyWhatChanged) {
  write_class();
  grade();
  const std::string files = "find out -type f -printf '%p %i %T@\\n' | sort";
  const std::string before = succeed(files);
  EXPECT_TRUE(grade().starts_with("Graded 4 submissions: 0 run, 4 unchanged.\n"));
  EXPECT_EQ(succeed(files), before);

  write({{"sum/assignment.toml", replace_all(read("sum/assignment.toml"), "= 6", "= 16")}});
  std::string out = grade();
  EXPECT_TRUE(contains(out, "0 run") && contains(out, "  mmock: 6 -> 16\n  zfake: 10 -> 20\n"))
      << out;

  write({{"class/=broken/main.cpp", wrong()}, {"out/results/zfake.json", "{\"form"}});
  succeed("mv class/mmock.zip .");
  out = grade();
  EXPECT_TRUE(contains(out, "2 run, 1 unchanged") &&
              contains(out, "moved:\n  =broken: 0 -> 16\n  mmock: 16 -> no longer listed\n\n"))
      << out;
  EXPECT_FALSE(fs::exists(path("out/results/mmock.json")));
  succeed("mv mmock.zip class");
  EXPECT_TRUE(contains(grade(), "0 run"));

  write({{"sum/assignment.toml", replace_all(read("sum/assignment.toml"), "2 3", "1 4")}});
  EXPECT_TRUE(grade().starts_with("Graded 4 submissions.\n"));
}

TEST_F(Course, RemembersWhatTheInstructorGave) {
  const std::string manual = "[[manual]]\nstudent = 'Mo'\nreason = 'Good <b>tests'\npoints = ";
  write({{"class/mmock/main.cpp", wrong()},
         {"roster.csv", "id,name\nmmock,Mo\nabe,Abe\n"},
         {"policy.toml", manual + "1"},
         {"cup/standings.csv", "id,rank,points\nmmock,1,20\n"}});
  grade("--roster roster.csv --policy policy.toml --tournament cup");
  EXPECT_TRUE(contains(read("out/pages/mmock.html"), "Good &lt;b&gt;tests"));
  write({{"policy.toml", manual + "2"}});
  EXPECT_TRUE(contains(grade(), "mmock: 7 + 20 extra -> 8 + 20 extra"));

  write({{"policy.toml", "[[manual"}});
  EXPECT_EQ(run("gradekit grade sum class --out out").code, 2);
  succeed("rm -r roster.csv policy.toml cup");
  write({{"class/mmock/main.cpp", right()}});
  EXPECT_TRUE(contains(grade(), "mmock: 8 + 20 extra -> 12 + 20 extra"));
  EXPECT_EQ(grades(), (Lines{"abe  missing", "mmock 12 graded"}));
  EXPECT_TRUE(contains(grade("--policy none --tournament none"), "mmock: 12 + 20 extra -> 10\n"));
}

TEST_F(Course, DestroysNothingOfTheInstructors) {
  write({{"class/zfake/main.cpp", right()}, {"out/grades.csv", "mine"}});
  EXPECT_EQ(refusal("gradekit grade sum class --out out"),
            "gradekit: out/grades.csv is not gradekit's, and would be overwritten: choose another "
            "--out");
  succeed("mv out/grades.csv out/notes.csv");
  grade();
  write({{"out/grades.csv", "edited"}, {"out/results/mine.json", "{}"}});
  grade();
  EXPECT_EQ(read("out/notes.csv") + read("out/grades-edited-1.csv") + read("out/results/mine.json"),
            "mineedited{}");
  succeed("for run in 1 2; do gradekit export out --to feedback; done");
  write({{"out/export/feedback/zfake.txt", "Well done"}});
  succeed("gradekit export out --to feedback");
  EXPECT_EQ(read("out/export/feedback-edited-1/zfake.txt"), "Well done");

  succeed("for run in 1 2; do gradekit grade sum class --out class/out/; done");
  EXPECT_EQ(read("class/out/index.html"), read("out/index.html"));
  EXPECT_EQ(refusal("gradekit grade sum class --out class/zfake"),
            "gradekit: --out class/zfake would mix results with the submissions: choose a folder "
            "outside them");
  write({{"sum/assignment.toml", replace_all(read("sum/assignment.toml"), "\"sum\"", "\"next\"")}});
  EXPECT_EQ(refusal("gradekit grade sum class --out out"),
            "gradekit: out holds the grades of 'sum': choose another --out for 'next'");
}

TEST_F(Course, SurvivesAKillAFullDiskAndASecondRunAtOnce) {
  write_class();
  // The last submission is slow, which leaves time for the kill.
  write({{"class/zfake/main.cpp",
          "#include <unistd.h>\n" + replace_all(right(), "main() {", "main() { usleep(700000);")}});
  succeed("gradekit grade sum class --out calm");
  const ShellResult killed = run(R"sh(gradekit grade sum class --out out --jobs 1 & run=$!
    while [ -z "$(ls out/results)" ] && kill -0 $run; do sleep 0.01; done; kill -9 $run; wait $run)sh");
  ASSERT_EQ(killed.code, 128 + SIGKILL);
  const std::size_t stored = split_lines(succeed("ls out/results")).size();
  ASSERT_TRUE(stored > 0 && stored < 4) << "the kill must come mid-run, and came after " << stored;
  EXPECT_FALSE(fs::exists(path("out/grades.csv")));

  const std::string both =
      succeed("gradekit grade sum class --out out & gradekit grade sum class --out out && wait $!");
  EXPECT_TRUE(contains(both, fmt::format("{} run, {} unchanged", 4 - stored, stored))) << both;
  EXPECT_TRUE(contains(both, "0 run, 4 unchanged")) << both;
  EXPECT_EQ(read_folder(path("out")), read_folder(path("calm")));

  write({{"policy.toml", "[[override]]\nstudent = 'zfake'\nscore = 3\nreason = 'r'"}});
  EXPECT_EQ(refusal("ulimit -f 8; gradekit grade sum class --out out --policy policy.toml"),
            "gradekit: cannot write out/pages/zfake.html: File too large");
  EXPECT_EQ(read("out/grades.csv"), read("calm/grades.csv"));
  EXPECT_EQ(refusal("gradekit export out --to feedback"),
            "gradekit: the last run in out (a whole class) did not finish: run the same command "
            "again");
  EXPECT_TRUE(contains(grade(), "zfake: 10 -> 3"));
}

TEST_F(Course, AGradersErrorIsNoGradeAndIsTriedAgain) {
  write({{"class/zfake/main.cpp", right()}, {"sheet.csv", blackboard_sheet}});
  grade("--roster sheet.csv");
  write({{"class/mmock/main.cpp", wrong()}});
  // There is room for a report, but not for a program.
  EXPECT_TRUE(refusal("ulimit -f 80; gradekit grade sum class --out out").starts_with("  mmock: "));
  EXPECT_EQ(grades(), (Lines{"abe  missing", "mmock  grader_error", "zfake 10 graded"}));
  const std::string sheet = succeed("gradekit export out --to blackboard --out -");
  EXPECT_TRUE(contains(sheet, ",zfake,") && !contains(sheet, "mmock")) << sheet;
  const std::string out = grade();
  EXPECT_TRUE(contains(out, "1 run, 1 unchanged") && contains(out, "mmock: no grade -> 6")) << out;
}

TEST_F(Course, ShardsMergeIntoExactlyASingleRun) {
  write_class();
  write({{"roster.csv", "id,team\nzfake,1\npal,1\nmmock,\nabe,\n"}});
  grade("--roster roster.csv");
  const std::string shard = "gradekit grade sum class --roster roster.csv --shard ";
  succeed("for i in 1 2 3; do " + shard + "$i/3 --out s$i || exit; done");
  succeed("gradekit merge s3 s1 s2 --out merged");
  EXPECT_EQ(read_folder(path("merged")), read_folder(path("out")));

  EXPECT_EQ(refusal("gradekit merge s2 --out m"), "gradekit: 2 shards missing: 1/3, 3/3");
  EXPECT_EQ(refusal("gradekit merge s1 s2 s3 s1 --out m"),
            "gradekit: s1 and s1 are both shard 1/3");
  EXPECT_EQ(refusal("gradekit export s1 --to canvas"),
            "gradekit: s1 holds only shard 1/3: merge the shards first");
  EXPECT_EQ(refusal(shard + "2/3 --out s1"),
            "gradekit: s1 holds shard 1/3: give shard 2/3 a folder of its own");
  succeed("gradekit grade sum class --roster none --shard 2/3 --out s2");
  EXPECT_EQ(refusal("gradekit merge s1 s2 s3 --out m"),
            "gradekit: s1 and s2 were graded with different submissions, rosters or policies");
  write({{"sum/assignment.toml", replace_all(read("sum/assignment.toml"), "= 6", "= 7")}});
  succeed(shard + "2/3 --out s2");
  EXPECT_EQ(refusal("gradekit merge s1 s2 s3 --out m"),
            "gradekit: s1 and s2 were graded with different versions of the assignment: grade the "
            "older again");
  EXPECT_FALSE(fs::exists(path("m")));
}

}  // namespace
}  // namespace gradekit
