// The real `grade` and `export` on a real Moodle's files. moodle/README.md describes them.

#include <gtest/gtest.h>

#include <map>

#include "grading/course/roster/roster.hpp"
#include "grading/intake/archive.hpp"
#include "harness/tests/support/errors.hpp"
#include "harness/tests/support/lab.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

const std::string doubling = R"(#include <stdio.h>
int main(void) { int n; if (scanf("%d", &n) == 1) printf("%d\n", 2 * n); return 0; }
)";

using ByStudent = std::map<std::string, std::string>;

class Moodle : public testing::Test {
protected:
  Moodle() {
    write_folder(m_lab.path(), read_folder(source_folder() / "grading/course/export/tests/moodle"));
    write_file(path("policy.toml"), R"(zero_if_missing = true
[deadline]
due = 2026-12-20T23:59:00
time_zone = "America/New_York"
penalty_per_day = "3%"
)");
  }

  fs::path path(const std::string& name) const { return m_lab.path() / name; }
  std::string read(const std::string& name) const { return read_file(path(name)); }
  void edit(const std::string& name, const std::string& from, const std::string& to) const {
    ASSERT_TRUE(contains(read(name), from)) << from;
    write_file(path(name), replace_all(read(name), from, to));
  }
  void add_to_policy(const std::string& text) const {
    write_file(path("policy.toml"), read("policy.toml") + text);
  }

  // Its output and errors.
  std::string run(const std::string& command, int code = 0) const {
    const ShellResult result = m_lab.run(command);
    EXPECT_EQ(result.code, code) << command << '\n' << result.out << result.err;
    return result.out + result.err;
  }

  // With the names that Moodle gave, and a right solution under each.
  void download(const std::string& listing, const std::string& without = "nobody") const {
    FileSet files;
    for (const std::string& name : split_lines(read(listing + ".listing.txt"))) {
      if (!name.starts_with(without)) {
        files[name] = name.ends_with(".zip") ? make_zip({{"main.c", doubling}}) : doubling;
      }
    }
    write_file(path("download.zip"), make_zip(files));
  }

  std::string grade(const std::string& roster) const {
    return run("gradekit grade lab download.zip --out out --policy policy.toml --roster " + roster);
  }

  std::string export_sheet(const std::string& flags = "") const {
    return run("gradekit export out --to moodle --out up.csv " + flags);
  }

  // By the start of each student's address, or else by their name.
  ByStudent uploaded(const std::string& title = "Grade") const {
    const Roster sheet = parse_roster(read("up.csv"), "up.csv");
    ByStudent cells;
    for (const RosterRow& row : sheet.rows) {
      const std::string email = row.identity.key("email");
      cells[email.empty() ? row.identity.name : email.substr(0, email.find('@'))] =
          row.cells[sheet.column(title).value()];
    }
    return cells;
  }

  ByStudent grades(const std::string& flags = "") const {
    export_sheet(flags);
    return uploaded();
  }

  FileSet feedback() const {
    run("gradekit export out --to moodle-feedback --out up.zip");
    ArchiveReader reader(path("up.zip"));
    FileSet files;
    while (const auto member = reader.next()) {
      files[replace_all(member->path, "_assignsubmission_file_/feedback.html", "")] =
          reader.read(1 << 20).value();
    }
    return files;
  }

  Lab m_lab{R"(title = "Doubling"
[submission]
files = ["main.c"]
[build]
standard = "c11"
[[check]]
id = "n4"
points = 100
run = [{ input = "4\n", output = "8\n" }]
)",
            {{"reference/main.c", doubling}}};
};

const ByStudent individual_grades = {{"alex1", "100"}, {"alex2", "97"}, {"darya", "100"},
                                     {"ming", "100"},  {"noor", "0"},   {"sean", "94"},
                                     {"zoe", "100"}};

TEST_F(Moodle, ExtensionsAndDraftsComeFromTheWorksheet) {
  download("ind-flat");
  const std::string said = grade("ind-worksheet.csv");
  EXPECT_TRUE(contains(said, "Draft, never submitted: Дарья Иванова (")) << said;
  EXPECT_TRUE(contains(said, "Extension taken from the worksheet: 明-李_20\n")) << said;
  EXPECT_FALSE(contains(said, "disagree") || contains(said, "Not checked")) << said;
  EXPECT_EQ(grades(), individual_grades);
  EXPECT_EQ(names_of(feedback()), (Lines{"Alex Kim_16", "Alex Kim_19", "Seán OBrien_17",
                                         "Zoë Müller-Ñúñez_21", "Дарья Иванова_18", "明 李_20"}));
}

TEST_F(Moodle, AnotherTimeZoneCostsNobodyAPoint) {
  download("ind-flat");
  edit("ind-worksheet-berlin-teacher.csv", ",No,", ",Yes,");
  EXPECT_TRUE(contains(grade("ind-worksheet-berlin-teacher.csv"),
                       "disagree on lateness: Zoë-Müller-Ñúñez_21\n"));
  EXPECT_EQ(grades(), individual_grades);
  add_to_policy("overrule_platform = true\n");
  EXPECT_FALSE(contains(grade("ind-worksheet-berlin-teacher.csv"), "disagree"));
  EXPECT_EQ(grades().at("zoe"), "97");
}

TEST_F(Moodle, AReopenedAttemptKeepsItsGradeAndAnOverriddenDueDateCounts) {
  download("ovr-folders", "Zoë");
  EXPECT_TRUE(contains(grade("ovr-worksheet-reopened.csv"), "Attempt reopened: Zoë"));
  const ByStudent expected = {{"alex1", "94"}, {"alex2", "0"}, {"darya", "0"},
                              {"ming", "100"}, {"noor", "0"},  {"sean", "0"}};
  EXPECT_EQ(grades(), expected);

  // The download is from before the attempt was reopened.
  download("ovr-folders");
  EXPECT_TRUE(contains(grade("ovr-worksheet-reopened.csv"), "Attempt reopened: Zoë"));
  EXPECT_TRUE(contains(read("out/grade-changes.csv"), "Zoë-Müller-Ñúñez_37,no grade,100,"));
  EXPECT_EQ(grades("--unfinished"), expected);
  download("ovr-folders", "Zoë");
  EXPECT_TRUE(
      contains(grade("ovr-worksheet-reopened.csv"), "zoe@example.invalid: 100 -> no grade"));
}

TEST_F(Moodle, FeedbackGoesToGroupsByTheirOwnNumbers) {
  run("cp grp2-folders.zip download.zip");
  const Lines groups = {"Lab 2 AB_41", "Red team_39", "Seáns crew_40", "Синие_42"};
  run("gradekit grade lab download.zip --out out");
  EXPECT_EQ(names_of(feedback()), groups);

  download("grp2-flat");
  add_to_policy("[[override]]\nstudent = 'alex1'\nscore = 5\nreason = 'Copied'\n");
  grade("grp2-worksheet.csv");
  const FileSet files = feedback();
  ASSERT_EQ(names_of(files), groups);
  EXPECT_TRUE(contains(files.at("Red team_39"), "Zoë"));
  EXPECT_FALSE(contains(files.at("Red team_39"), "Copied"));
  EXPECT_EQ(run("gradekit export out --to moodle-feedback --out up.zip"),
            "Wrote feedback for 7 students to up.zip\nSent their group's report, which does not "
            "show their override: alex1@example.invalid\n");
}

TEST_F(Moodle, AGroupIsKnownByItsEscapedNameAndTheDefaultGroupIsOutOfReach) {
  download("grp-folders");
  EXPECT_FALSE(contains(grade("grp-worksheet.csv"), "Not on the roster"));
  EXPECT_EQ(grades(), (ByStudent{{"alex1", "100"},
                                 {"alex2", "0"},
                                 {"darya", "100"},
                                 {"ming", "97"},
                                 {"noor", "0"},
                                 {"sean", "97"},
                                 {"zoe", "100"}}));
  EXPECT_EQ(names_of(feedback()), (Lines{"Team 1_1", "Équipe B amp; Co._2"}));
  EXPECT_TRUE(contains(run("gradekit export out --to moodle-feedback"),
                       "no ids to return it by: darya@example.invalid\n"));

  edit("grp-worksheet.csv", "Équipe_B", "Renamed");
  EXPECT_TRUE(contains(grade("grp-worksheet.csv"), "Submitted, but not found in the download: "));
  const ByStudent rest = grades("--unfinished");
  EXPECT_FALSE(rest.contains("ming") || rest.contains("sean"));
  EXPECT_EQ(rest.at("noor"), "0");
}

TEST_F(Moodle, AnonymousStudentsGoByTheirNumbers) {
  download("grp-folders");
  grade("gblind-worksheet.csv");
  EXPECT_TRUE(
      contains(read("out/grades.csv"), "\nParticipant_14,100,100,0,graded,Participant 14,"));
  export_sheet("--comments");
  EXPECT_TRUE(contains(uploaded("Feedback comments").at("Participant 8"),
                       "Doubling, Participant 8: 97 / 100"));

  download("blind-flat");
  grade("blind-worksheet.csv");
  EXPECT_EQ(grades(), (ByStudent{{"Participant 1", "100"},
                                 {"Participant 2", "100"},
                                 {"Participant 3", "100"},
                                 {"Participant 4", "94"},
                                 {"Participant 5", "97"},
                                 {"Participant 6", "0"},
                                 {"Participant 7", "100"}}));
}

TEST_F(Moodle, AReportReplacesTheFlattenedOnesBeforeIt) {
  const auto expect_only_new_reports = [&](const std::string& sheet) {
    export_sheet("--comments --sheet " + sheet);
    for (const auto& [student, comment] : uploaded("Feedback comments")) {
      EXPECT_TRUE(comment.empty() || (comment.starts_with("<pre") && comment.ends_with("</pre>")))
          << sheet << ": " << comment;
    }
  };
  download("ind-flat");
  grade("ind-worksheet.csv");
  expect_only_new_reports("ind-worksheet-after-upload.csv");
  expect_only_new_reports("ind-worksheet-after-second-upload.csv");

  edit("ind-worksheet-after-upload.csv", "\"Doubling, Zoë", "\"Doubling, at 1 < 2   Doubling, Zoë");
  edit("ind-worksheet-after-upload.csv", "40 / 40   \"", "40 / 40   See me.   \"");
  EXPECT_TRUE(contains(export_sheet("--comments --sheet ind-worksheet-after-upload.csv"),
                       "goes back as plain text, which is all that the worksheet has of it: Zoë"));
  const std::string comment = uploaded("Feedback comments").at("zoe");
  EXPECT_TRUE(comment.starts_with("<p>Doubling, at 1 &lt; 2</p><pre") &&
              comment.ends_with("</pre><p>See me.</p>"))
      << comment;
}

TEST_F(Moodle, AnExportWithoutCommentsHasNoColumnOfText) {
  download("ovr-folders");
  grade("ovr-worksheet-after-upload.csv");
  export_sheet();
  EXPECT_TRUE(split_lines(read("up.csv"))
                  .at(0)
                  .ends_with(",Last modified (submission),Last modified (grade)"));
}

TEST_F(Moodle, RowsThatItWouldSkipAreListed) {
  download("ind-flat");
  grade("ind-worksheet.csv");
  const std::string stale = "download a fresh worksheet";
  EXPECT_FALSE(contains(export_sheet(), stale));
  EXPECT_TRUE(contains(export_sheet(), stale));
  EXPECT_FALSE(contains(export_sheet("--sheet ind-worksheet-after-upload.csv"), stale));
  const std::string said = export_sheet("--sheet ind-worksheet-overridden.csv");
  EXPECT_TRUE(said.starts_with("Wrote 0 grades") &&
              contains(said, "'Grade can be changed' is No") &&
              contains(said, "Alex Kim (alex2@example.invalid)"))
      << said;
}

TEST_F(Moodle, AFreshWorksheetMustBeOfTheSameWork) {
  download("ind-flat");
  grade("ind-worksheet.csv");
  EXPECT_TRUE(contains(run("gradekit export out --to moodle --sheet ovr-worksheet-reopened.csv", 2),
                       "is another assignment's worksheet"));
  edit("ind-worksheet-after-upload.csv", "Tuesday, 22 December", "Monday, 28 December");
  ByStudent expected = individual_grades;
  expected.erase("sean");
  EXPECT_EQ(grades("--sheet ind-worksheet-after-upload.csv"), expected);

  // Its numbers tell namesakes apart where the roster could not.
  write_file(path("own.csv"),
             "name,email\nSeán O'Brien,sean@example.invalid\nAlex Kim,alex1@example.invalid\nAlex "
             "Kim,alex2@example.invalid\n");
  grade("own.csv");
  EXPECT_EQ(grades("--unfinished --sheet ind-worksheet.csv").at("alex1"), "100");
}

TEST_F(Moodle, AManualItemIsFoundAndKeepsAGradeThatGradekitDidNotGive) {
  download("ind-flat");
  grade("ind-worksheet.csv");
  ByStudent expected = individual_grades;
  expected.erase("noor");
  for (const std::string column : {"Bonus", "'Bonus (Real)'"}) {
    const std::string said =
        export_sheet("--sheet gradebook-export-with-manual-item.csv --column " + column);
    EXPECT_FALSE(contains(said, "is new")) << said;
    EXPECT_EQ(uploaded("Bonus (Real)"), expected);
  }
  export_sheet("--sheet gradebook-export-feedback-percent-letter.csv");
  EXPECT_EQ(uploaded("Assignment: Doubling (Real)"), individual_grades);
}

}  // namespace
}  // namespace gradekit
