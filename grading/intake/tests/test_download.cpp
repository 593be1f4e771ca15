#include <fmt/core.h>
#include <gtest/gtest.h>

#include "grading/intake/archive.hpp"
#include "grading/intake/download.hpp"
#include "grading/intake/file_names.hpp"
#include "grading/intake/tests/sample.hpp"
#include "harness/tests/support/errors.hpp"
#include "harness/util/encoding.hpp"
#include "harness/util/error.hpp"
#include "harness/util/text.hpp"

namespace gradekit::sample {
namespace {

const FileSet earlier = solution + FileSet{{"Stack.cpp", "// an earlier attempt\n"}};

// One line for each entry, which ends with "ok" if it loads as the solution.
Lines describe(const fs::path& path) {
  const Download download(path);
  Lines lines = {std::string(platform_name(download.platform()))};
  for (const DownloadEntry& entry : download.entries()) {
    Lines parts = {entry.id};
    for (const Person& who : entry.people) {
      parts.insert(parts.end(), {who.name, who.platform_id, who.login, who.student_id, who.email});
    }
    const Submission loaded = download.load(entry, assignment());
    parts.insert(parts.end(), {entry.submitted_at, entry.marked_late ? "late" : "",
                               entry.attempts > 1 ? count_of(entry.attempts, "attempt") : "",
                               entry.doubt.empty() ? "" : "doubt",
                               loaded.files == solution ? "ok" : loaded.refusal.substr(0, 32)});
    std::erase(parts, "");
    lines.push_back(join(parts, "|"));
  }
  for (const std::string& name : download.ignored()) {
    lines.push_back("ignored " + name);
  }
  return lines;
}

// Unpacked, zipped, and zipped again on a Mac with a folder around it, must all come to the same.
Lines listed(const FileSet& files) {
  const TempFolder folder;
  write_folder(folder.path() / "class", files);
  write_file(folder.path() / "a.zip", make_zip(files));
  write_file(folder.path() / "b.zip",
             make_zip(prefixed("class/", files) + FileSet{{"__MACOSX/._class", ""}}));
  Lines lines = describe(folder.path() / "class");
  EXPECT_EQ(describe(folder.path() / "a.zip"), lines);
  EXPECT_EQ(describe(folder.path() / "b.zip"), lines);
  return lines;
}

TEST(Download, OfFoldersClonesAndArchives) {
  const std::string zip = make_zip(solution);
  EXPECT_EQ(
      listed(prefixed("ada/") + prefixed("hw-bo/.git/", earlier) + prefixed("hw-bo/") +
             prefixed("-Ω x/") +
             FileSet{{"ada.zip", zip},
                     {"cy.v2.zip", zip},
                     {"di.zip", zip.substr(0, 99)},
                     {"ed.pdf", "%PDF"},
                     {"roster.csv", ""}}),
      (Lines{"folder", "_-Ω x|-Ω x|ok", "ada|ada|ok", "ada.zip|ada|ok", "cy.v2|cy.v2|ok",
             "di|di|di.zip is a damaged zip: its end", "ed|ed|ed.pdf is a PDF, not source file",
             "hw-bo|hw-bo|ok", "ignored roster.csv"}));
}

TEST(Download, OfCanvas) {
  EXPECT_EQ(listed(prefixed("fakezed_LATE_11_22_", earlier) +
                   FileSet{{"fakezed_LATE_11_100_Stack-1.cpp", solution.at("Stack.cpp")},
                           {"müllerana_12_23_my_work-2.zip", make_zip(prefixed("x/"))},
                           {"LATE_anon_aB3xZ_24_a.zip", make_zip(solution)},
                           {"mockmo_13_text.html", "<p>Sorry</p>"}}),
            (Lines{"canvas", "anon_aB3xZ|anon|aB3xZ|late|ok", "fakezed_11|fakezed|11|late|ok",
                   "mockmo_13|mockmo|13|It holds no C++ source of the st",
                   "müllerana_12|müllerana|12|ok"}));
}

TEST(Download, OfMoodle) {
  EXPECT_EQ(listed(prefixed("Zed Fake_77_assignsubmission_file/sub/") +
                   prefixed("Mo Mock_78_assignsubmission_file_/") +
                   prefixed("Participant_79_assignsubmission_file_") +
                   FileSet{{"Zed Fake_77_assignsubmission_onlinetext/onlinetext.html", "Hi"}}),
            (Lines{"moodle", "Mo-Mock_78|Mo Mock|78|ok", "Participant_79|Participant|79|ok",
                   "Zed-Fake_77|Zed Fake|77|ok"}));
}

TEST(Download, OfBlackboard) {
  const std::string first = "Lab_1_z_fake_attempt_2031-02-03-09-00-00";
  const std::string last = "Lab_1_z_fake_attempt_2031-02-03-16-05-06";
  const std::string receipt =
      "Name: Zed (Z) Fake (z_fake)\r\nComments:\r\nName: Mo Mock (mmock)\r\nFiles:\r\n"
      "\tOriginal filename: x.pdf\r\n\tFilename: " +
      last + "_4f60.zip\r\nFiles:\r\n\tOriginal filename: 你.zip\r\n\tFilename: " + last +
      "_4f60.zip\r\n";
  EXPECT_EQ(listed(prefixed(first + "_", earlier) +
                   prefixed("Lab_1_m_mock_attempt_2031-02-01-00-00-00_") +
                   FileSet{{last + ".txt", receipt},
                           {last + "_4f60.zip", make_zip(solution)},
                           {"Lab_1_none_attempt_2031-02-01-00-00-00.txt", "Name: No Ne (none)"}}),
            (Lines{"blackboard", "m_mock|m_mock|m_mock|2031-02-01T00:00:00|ok",
                   "none|No Ne|none|2031-02-01T00:00:00|It holds no files. The assignmen",
                   "z_fake|Zed (Z) Fake|z_fake|2031-02-03T16:05:06|2 attempts|ok"}));
}

TEST(Download, OfBrightspace) {
  EXPECT_EQ(listed(prefixed("11-22 - Zed Fake - Feb 3, 2031 1205 PM/", earlier) +
                   prefixed("11-22 - Zed Fake - Feb 3, 2031 105 PM/") +
                   prefixed("12-22 - 0012345 - Mo Mock-Up - 9 March, 2031 1201 AM - ") +
                   prefixed("13-22 - Fay Faux - 3 févr. 2031 1605/") + FileSet{{"index.html", ""}}),
            (Lines{"brightspace", "Fay-Faux_13|Fay Faux|13|2031-02-03T16:05:00|ok",
                   "Mo-Mock-Up_12|Mo Mock-Up|12|0012345|2031-03-09T00:01:00|ok",
                   "Zed-Fake_11|Zed Fake|11|2031-02-03T13:05:00|2 attempts|ok"}));
}

TEST(Download, OfACanvasQuiz) {
  EXPECT_EQ(listed(prefixed("fake_zed501_question_9001_70001_") +
                   prefixed("mock-up_mia_j502_question_9001_70002_") +
                   prefixed("_503_question_9001_70003_")),
            (Lines{"canvas", "__503|_|503|ok", "fake_zed_501|fake_zed|501|ok",
                   "mock-up_mia_j_502|mock-up_mia_j|502|ok"}));
}

TEST(Download, OfCanvasGroupsWithNumbersInTheirNames) {
  const std::string zip = make_zip(solution);
  EXPECT_EQ(listed({{"team_1_502_70001_a.zip", zip}, {"team_2031_503_70002_a.zip", zip}}),
            (Lines{"canvas", "team_1_502|team_1|502|ok", "team_2031_503|team_2031|503|ok"}));
  EXPECT_EQ(listed({{"cs_101_502_70001_a.zip", zip},
                    {"7_up_LATE_503_70002_a.zip", zip},
                    {"fakezed_11_70003_20311234_a.zip", zip}}),
            (Lines{"canvas", "7_up_503|7_up|503|late|ok", "cs_101_502|cs_101|502|ok",
                   "fakezed_11|fakezed|11|ok"}));
  EXPECT_EQ(listed({{"fakezed_501_70001_20311234_a.zip", zip}, {"b_1_502_70002_a.zip", zip}}),
            (Lines{"canvas", "b_1_502|b_1|502|doubt|ok", "fakezed_501|fakezed|501|ok"}));
}

TEST(Download, OfBlackboardInAnotherLanguage) {
  const std::string last = "Lab_z_fake_poging_2031-02-04-16-05-06";
  EXPECT_EQ(listed(prefixed("Lab_z_fake_poging_2031-02-03-16-05-06_", earlier) +
                   FileSet{{last + "_4f60", make_zip(solution)},
                           {last + ".txt",
                            "Naam: Zed Fake (z_fake)\nBestanden:\n\tOorspronkelijke naam: 你.zip\n"
                            "\tBestandsnaam: " +
                                last + "_4f60\n"}}),
            (Lines{"blackboard", "z_fake|Zed Fake|z_fake|2031-02-04T16:05:06|2 attempts|ok"}));
  EXPECT_EQ(listed({{"cs_hw_al_2031-02-03-16-05-06_a.zip", make_zip(solution)},
                    {"cs_hw_bo_2031-02-04-16-05-06_a.zip", make_zip(solution)}})
                .size(),
            3U);
}

TEST(Download, OfBrightspaceNeverGradesAnOlderAttemptInSilence) {
  EXPECT_EQ(listed(prefixed("11-22 - Zed Fake - 30 september 2031 1405/", earlier) +
                   prefixed("11-22 - Zed Fake - 1 oktober 2031 0910/") +
                   prefixed("12-22 - 0012345 - Mo Mock - 01-02-2031 0900/") +
                   prefixed("12-22 - 0012345 - Mo Mock - 02-01-2031 0900/")),
            (Lines{"brightspace", "Mo-Mock_12_01-02-2031-0900|Mo Mock|12|0012345|doubt|ok",
                   "Mo-Mock_12_02-01-2031-0900|Mo Mock|12|0012345|doubt|ok",
                   "Zed-Fake_11|Zed Fake|11|2031-10-01T09:10:00|2 attempts|ok"}));
}

std::string error_for(const FileSet& files) {
  const TempFolder folder;
  write_folder(folder.path(), files);
  return replace_all(error_of([&] { const Download download(folder.path()); }),
                     folder.path().string(), "in");
}

TEST(Download, StopsRatherThanMergeOrIgnore) {
  const std::string advice =
      " would be merged into one submission. Remove the one that does not count, or put each "
      "student's files in a folder of their own";
  EXPECT_EQ(error_for({{"al_1_2_a.cpp", "a"}, {"bo_1_3_b.cpp", "b"}}),
            "al_1_2_a.cpp and bo_1_3_b.cpp bear different names, and" + advice);
  EXPECT_EQ(error_for({{"lab_1_2_a.cpp", "a"}, {"lab_1_3_a.cpp", "b"}}),
            "lab_1_2_a.cpp and lab_1_3_a.cpp differ, and" + advice);
  EXPECT_EQ(error_for({{"al5_question_1_2_a.cpp", "a"}, {"al5_question_2_3_a-1.cpp", "b"}}),
            "al5_question_1_2_a.cpp and al5_question_2_3_a-1.cpp differ, and" + advice);
  EXPECT_EQ(error_for({{"Al_7_assignsubmission_file/a.cpp", "a"},
                       {"Al_7_assignsubmission_file_/a.cpp", "b"}}),
            "Al_7_assignsubmission_file and Al_7_assignsubmission_file_ differ, and" + advice);
  EXPECT_EQ(error_for({{"lab_1_2_a.cpp", "a"}, {"lab_1_3_a.cpp", "a"}}), "no error");
  EXPECT_EQ(error_for({{"al.cpp", ""}, {"bo.txt", ""}, {"cy.txt", ""}, {"di.txt", ""}}),
            "most of in belongs to no student that gradekit can make out: bo.txt, cy.txt and "
            "di.txt. Put each student's files in a folder of their own, or move these away");
}

// Sets a byte in both headers of each member. `at` is its place in the first.
std::string with_header_byte(std::string zip, std::size_t at, char byte) {
  for (const auto& [mark, shift] : {std::pair("PK\3\4", 0U), {"PK\1\2", 2U}}) {
    for (auto start = zip.find(mark); start != std::string::npos;
         start = zip.find(mark, start + 1)) {
      zip[start + at + shift] = byte;
    }
  }
  return zip;
}

TEST(Download, ReadsNamesInADosCodePageWhateverTheirFlag) {
  constexpr std::size_t flags = 7;
  const TempFolder folder;
  const std::string zip = replace_all(make_zip(prefixed("M?ller/")), "M?ller", "M\x81ller");
  for (const char utf8_flag : {'\0', '\x08'}) {
    const fs::path file = folder.path() / "class/zed.zip";
    write_file(file, with_header_byte(zip, flags, utf8_flag));
    EXPECT_EQ(describe(file.parent_path()), (Lines{"folder", "zed|zed|ok"}));
    EXPECT_EQ(describe(file), (Lines{"folder", "Müller|Müller|ok"}));
    EXPECT_EQ(Download(file, "windows-1251").entries().at(0).id, "MБller");
  }
}

TEST(Download, InDeflate64IsOneErrorWithItsRemedy) {
  constexpr std::size_t method = 8;
  const TempFolder folder;
  const fs::path file = folder.path() / "class.zip";
  write_file(file, with_header_byte(make_zip(prefixed("ada/") + prefixed("bo/")), method, 9));
  EXPECT_EQ(error_of([&] { const Download download(file); }),
            file.string() +
                " is compressed by a method that gradekit cannot unpack (Deflate64). Nobody was "
                "graded. Unpack it first, with unzip or 7-Zip, and give gradekit the folder; if "
                "that fails too, download it again");
}

TEST(Download, OfGradescopeWhenTheClocksGoBack) {
  const auto attempt = [](int number, const char* time) {
    return fmt::format(
        "submission_{}:\n  :submitters:\n  - :email: zed@example.edu\n  :created_at: 2031-11-02 "
        "{}\n",
        number, time);
  };
  const std::string metadata =
      attempt(5, "01:10:00 -08:00") + attempt(6, "01:50:00 -07:00") + attempt(7, "14:30:00 +05:30");
  EXPECT_EQ(
      listed(prefixed("submission_5/") + prefixed("submission_6/", earlier) +
             prefixed("submission_7/", earlier) + FileSet{{"submission_metadata.yml", metadata}}),
      (Lines{"gradescope",
             "zed@example.edu|zed@example.edu|2031-11-02T01:10:00-08:00|3 attempts|ok"}));
}

TEST(Download, OfGradescope) {
  const std::string metadata = R"(---
submission_5:
  :submitters:
  - :name: "Zed F\xE4ke"
    :sid: '007'
    :email: zed@example.edu
  - :name: Mo Mock
    :sid:
    :email: mo@example.edu
  :created_at: 2031-02-03 12:05:06.000000000 Z
  :results:
    output: |
      submission_6:
        :created_at: [ "
  :history:
  - :submitters: []
    :created_at: 2031-03-01 00:00:00.000000000 Z
...
submission_6:
  :submitters:
  - :name: No Files
    :email: no@example.edu
  :created_at: 2031-02-03 04:05:06.000000000 -08:00
)";
  EXPECT_EQ(listed(prefixed("submission_5/") + prefixed("submission_7/") +
                   FileSet{{"submission_metadata.yml", metadata}}),
            (Lines{"gradescope",
                   "no@example.edu|No Files|no@example.edu|2031-02-03T04:05:06-08:00|It holds no "
                   "files. The assignmen",
                   "submission_7|submission_7|ok",
                   "zed@example.edu|Zed Fäke|007|zed@example.edu|Mo Mock|mo@example.edu|"
                   "2031-02-03T12:05:06Z|ok"}));
}

TEST(Download, OfOneStudentIsStillAClass) {
  const TempFolder folder;
  write_folder(folder.path(), prefixed("ada/work/"));
  fs::create_directory_symlink("ada", folder.path() / ".hidden");
  EXPECT_EQ(describe(folder.path()), (Lines{"folder", "ada|ada|ok", "ignored .hidden"}));
  fs::create_directory_symlink("ada", folder.path() / "bo");
  EXPECT_EQ(describe(folder.path())[2], "bo|bo|bo is a link or a device, and th");
}

TEST(Download, ThatIsNoClassIsAnError) {
  const TempFolder folder;
  const std::string zip = make_zip(prefixed("ada/") + prefixed("bo/"));
  write_file(folder.path() / "torn.zip", zip.substr(0, zip.size() - 30));
  write_folder(folder.path() / "one", solution);
  make_folders(folder.path() / "empty");
  for (const char* name : {"torn.zip", "one", "empty", "absent"}) {
    EXPECT_THROW(Download(folder.path() / name), Error) << name;
  }
}

}  // namespace
}  // namespace gradekit::sample
