// The real `export`, and what `grade` keeps for it.

#include <gtest/gtest.h>

#include "grading/course/roster/spreadsheet.hpp"
#include "grading/course/roster/tests/sample_sheets.hpp"
#include "grading/intake/archive.hpp"
#include "harness/tests/support/errors.hpp"
#include "harness/tests/support/lab.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

const std::string right = "#include <cstdio>\nint main() { std::puts(\"5\"); }\n";
const std::string wrong = replace_all(right, "5", "6");

class Exports : public testing::Test {
protected:
  fs::path path(const std::string& name) const { return m_lab.path() / name; }
  void write(const FileSet& files) const { write_folder(m_lab.path(), files); }

  // Its output and errors.
  std::string run(const std::string& command, int code = 0) const {
    const ShellResult result = m_lab.run(command);
    EXPECT_EQ(result.code, code) << command << '\n' << result.out << result.err;
    return result.out + result.err;
  }

  std::string grade(const std::string& flags = "") const {
    return run("gradekit grade lab in --out out " + flags);
  }

  FileSet feedback(const std::string& platform, const std::string& flags = "") const {
    run("gradekit export out --to " + platform + "-feedback " + flags);
    ArchiveReader reader(path("out/export/" + platform + "-feedback.zip"));
    FileSet files;
    while (const auto member = reader.next()) {
      files[member->path] = reader.read(1 << 20).value();
    }
    return files;
  }

  Lab m_lab{R"([submission]
files = ["main.cpp"]
[[check]]
id = "five"
points = 10
hidden = true
run = [{ input = "secret", output = "5" }]
)",
            {{"reference/main.cpp", right}}};
};

TEST_F(Exports, CanvasTakesFeedbackUnderTheIdsOfASourceFile) {
  write({{"in/fakezed_LATE_11_70001_main.cpp", wrong},
         {"in/fakezed_LATE_11_70002_notes.pdf", ""},
         {"in/team_1_12_70003_main.cpp", right},
         {"in/absentabe_13_text.html", "Sorry"}});
  grade();
  const FileSet files = feedback("canvas");
  ASSERT_EQ(names_of(files),
            (Lines{"fakezed_11_70001_feedback.txt", "team1_12_70003_feedback.txt"}));
  const std::string& report = files.begin()->second;
  EXPECT_TRUE(report.starts_with("Feedback on ") && contains(report, "five")) << report;
  EXPECT_FALSE(contains(report, "secret"));
  EXPECT_TRUE(contains(run("gradekit export out --to canvas-feedback"),
                       "no ids to return it by: absentabe_13"));
  EXPECT_TRUE(contains(run("gradekit export out --to brightspace-feedback", 2), "no feedback can"));

  const std::string released = quote(source_folder() / "grading/tests/release/results");
  EXPECT_TRUE(
      contains(run("cp -R " + released + " old; gradekit export old --to canvas-feedback", 2),
               "run 'gradekit grade' again"));
}

TEST_F(Exports, MoodleReachesAPartnerByNumberOnlyWhereStudentsSubmitAlone) {
  write({{"in/Zed Fake_77_assignsubmission_file/main.cpp", wrong},
         {"sheet.csv", moodle_worksheet},
         {"policy.toml", "[[team]]\nmembers = ['Zed Fake', 'Mo Mock']"}});
  grade("--roster sheet.csv --policy policy.toml");
  EXPECT_EQ(names_of(feedback("moodle")),
            (Lines{"Mo Mock_78_assignsubmission_file_/feedback.html",
                   "Zed Fake_77_assignsubmission_file_/feedback.html"}));

  // Zed's group has his own number, and Mo is in another.
  run("mv in/* in/Bleu_77_assignsubmission_file");
  write({{"sheet.csv", french_worksheet}});
  grade();
  EXPECT_EQ(names_of(feedback("moodle")), Lines{"Bleu_77_assignsubmission_file_/feedback.html"});
  const std::string sheet =
      run("gradekit export out --to moodle --sheet sheet.csv --comments --out -");
  EXPECT_TRUE(contains(sheet, "<p>loops</p><pre") && contains(sheet, "five")) << sheet;
  EXPECT_FALSE(contains(sheet, "secret"));
}

TEST_F(Exports, TellOfAPolicyThatHasChangedSinceGrading) {
  write({{"in/zed/main.cpp", right}, {"policy.toml", "format = 1\n"}});
  grade("--policy policy.toml");
  const std::string command = "gradekit export out --to feedback";
  EXPECT_FALSE(contains(run(command), "has changed"));
  write({{"policy.toml", "[[manual]]\nstudent = 'zed'\npoints = -1\nreason = 'Style'"}});
  EXPECT_TRUE(contains(run(command), "policy.toml has changed"));
}

TEST_F(Exports, BrightspaceTakesFeedbackInTheLastAttemptsFolder) {
  write({{"in/11-22 - Zed Fake - 30 september 2031 1405/main.cpp", wrong},
         {"in/11-22 - Zed Fake - 1 oktober 2031 0910/main.cpp", right},
         {"in/12-22 - Mo Mock - 01-02-2031 0900 - main.cpp", right},
         {"in/12-22 - Mo Mock - 02-01-2031 0900 - main.cpp", right}});
  EXPECT_TRUE(contains(grade(), "Sender or last attempt uncertain: Mo-Mock_12_01-02-2031-0900, "));
  EXPECT_TRUE(contains(read_file(path("out/grades.csv")), "\nZed-Fake_11,10,"));
  EXPECT_EQ(names_of(feedback("brightspace", "--unfinished")),
            Lines{"11-22 - Zed Fake - 1 oktober 2031 0910/feedback.html"});
}

TEST_F(Exports, TheRostersEncodingIsNamedOrRemembered) {
  write({{"in/Żaneta/main.cpp", right},
         {"roster.csv",
          "Name,Username\n\xAF"
          "aneta,zzmy\n"}});
  EXPECT_TRUE(contains(grade("--roster roster.csv"), "windows-1252 was assumed"));
  grade("--encoding windows-1250");
  EXPECT_FALSE(contains(grade(), "No submission"));
  EXPECT_EQ(run("gradekit export out --to blackboard --out - 2>/dev/null"),
            "Username,lab\nzzmy,10\n");
  EXPECT_TRUE(contains(run("gradekit grade lab in --out out --encoding klingon", 2), "'klingon'"));
}

TEST_F(Exports, DamageIsNoticedAndMended) {
  write({{"in/zed/main.cpp", wrong}});
  grade();
  const FileSet whole = read_folder(path("out"));
  run(R"(sed -i 's/"share": 0/"share": 1/' out/results/zed.json; : >out/pages/zed.html)");
  EXPECT_TRUE(contains(run("gradekit export out --to feedback", 2), "changed after grading"));
  EXPECT_TRUE(contains(grade(), "is kept as out/state/former/zed-edited-1.json"));

  run(": >out/pages/zed.html; rm out/state/sources/*/main.cpp; rm -r out/state/former");
  EXPECT_TRUE(contains(run("gradekit export out --to sources", 2), "missing or changed"));
  const std::string said = grade();
  EXPECT_TRUE(contains(said, "zed.html was damaged") && contains(said, "had changed")) << said;
  EXPECT_EQ(read_folder(path("out")), whole);

  run(R"(sed -i 's/"score": 0/"score": 9/' out/class.json)");
  EXPECT_TRUE(contains(run("gradekit export out --to feedback", 2), "one of them was edited"));
}

TEST_F(Exports, AFailedExportLeavesTheOldOneAndNoDebris) {
  write({{"in/zed/main.cpp", wrong}});
  grade();
  run("gradekit export out --to feedback");
  const FileSet before = read_folder(path("out"));
  run("ulimit -f 2; gradekit export out --to feedback", 2);
  EXPECT_EQ(read_folder(path("out")), before);
  EXPECT_EQ(run("gradekit export out --to feedback"),
            "Wrote feedback for 1 student to out/export/feedback\n");
}

TEST_F(Exports, EachChangeOfAGradeIsKeptWithItsCause) {
  write({{"in/zed/main.cpp", wrong},
         {"policy.toml", "[[manual]]\nstudent = 'zed'\npoints = -1\nreason = 'Style'"}});
  grade();
  write({{"in/zed/main.cpp", right}});
  grade();
  grade("--policy policy.toml");
  grade();
  Lines changes;
  for (const auto& [line, cells] :
       parse_spreadsheet(read_file(path("out/grade-changes.csv")), "c").rows) {
    EXPECT_TRUE(line == 1 || (cells[0].starts_with("20") && cells[0].size() == 25)) << cells[0];
    changes.push_back(join({cells.begin() + 1, cells.end()}, "|"));
  }
  EXPECT_EQ(changes, (Lines{"id|before|after|cause", "zed|0|10|the submission changed",
                            "zed|10|9|manual -1 (Style)"}));
}

TEST_F(Exports, ANewTeamIsNoNewSubmission) {
  write({{"in/zed/main.cpp", right},
         {"roster.csv", "login\nzed\nfay\n"},
         {"policy.toml", "[[team]]\nmembers = ['zed', 'fay']"}});
  grade("--roster roster.csv");
  grade("--policy policy.toml");
  grade("--policy none");
  const std::string changes = read_file(path("out/grade-changes.csv"));
  EXPECT_TRUE(contains(changes, "fay,no grade,10,the submission zed now counts for them"))
      << changes;
  EXPECT_TRUE(contains(changes, "fay,10,no grade,the submission zed no longer counts for them"));
}

// A stand-in for Slurm runs the task at once, and shows its folder late, as NFS may.
TEST_F(Exports, SlurmIsGivenOptionsAndTimeForItsFiles) {
  write({{"in/zed/main.cpp", right},
         {"bin/sbatch", R"sh(#!/bin/sh
echo "$@" >>calls
for script; do :; done
shard=${script%/*}/1-of-1
SLURM_ARRAY_TASK_ID=1 sh "$script"
mv "$shard" late
echo 41
)sh"},
         {"bin/squeue", R"sh(#!/bin/sh
if mkdir asked; then
  echo task PENDING JobHeldAdmin
else
  (sleep 2; mv late out/state/shards/1-of-1) >/dev/null 2>&1 &
fi 2>/dev/null
)sh"}});
  const std::string said =
      run("chmod +x bin/*; PATH=$PWD/bin:$PATH gradekit grade lab in --out out --slurm 1 "
          "--slurm-throttle 4 --sbatch=--partition=short --sbatch=--time=5");
  EXPECT_TRUE(contains(said, "Slurm job 41 is held: JobHeldAdmin.")) << said;
  const Lines calls = split_lines(read_file(path("calls")));
  ASSERT_EQ(calls.size(), 1U);
  EXPECT_TRUE(contains(calls[0], "--array=1-1%4 --cpus-per-task=1 --partition=short --time=5 /"));
  EXPECT_TRUE(contains(read_file(path("out/grades.csv")), "\nzed,10,"));
}

}  // namespace
}  // namespace gradekit
