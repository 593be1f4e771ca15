#include <gtest/gtest.h>

#include <random>

#include "grading/intake/archive.hpp"
#include "grading/intake/submission.hpp"
#include "grading/intake/tests/sending.hpp"
#include "harness/source/includes.hpp"
#include "harness/tests/support/shell.hpp"
#include "harness/util/error.hpp"
#include "harness/util/text.hpp"

namespace gradekit::sample {
namespace {

// Reads `name` after a shell command has changed or packed a folder with the solution.
Submission after(const std::string& command, const std::string& name = ".") {
  const TempFolder folder;
  write_folder(folder.path(), solution);
  const ShellResult result = shell(command, folder.path());
  EXPECT_EQ(result.code, 0) << result.err;
  return read_submission(folder.path() / name, assignment());
}

TEST(Submission, ACleanOneNeedsNoNote) {
  const Submission submission = sent(solution + course + FileSet{{"README.md", "Hello"}});
  EXPECT_EQ(submission.files, solution);
  EXPECT_EQ(submission.notes, Notes());
  EXPECT_EQ(submission.root, "");
}

TEST(Submission, HasHiddenFilesAndBareFoldersOnlyForCommands) {
  Assignment commands = assignment();
  commands.specification.runs_commands = true;
  const FileSet hidden = {
      {".config.mk", "A = 1\n"}, {"bin/.gitkeep", ""}, {".mk/rules.mk", "B = 2\n"}};
  const FileSet all =
      solution + hidden + FileSet{{"obj/deep/main.o", "x"}, {".git/config", "x"},
                                  {".DS_Store", "x"},       {".main.cpp", "x"},
                                  {"._main.cpp", "x"},      {"out/CMakeCache.txt", "x"},
                                  {"out/.ninja_log", "x"}};
  const FileSet kept = solution + hidden + FileSet{{"obj/deep/.gitkeep", ""}};
  EXPECT_EQ(sent(all, commands).files, kept);
  EXPECT_EQ(sent(prefixed("lab/", all) + FileSet{{".outside", "x"}}, commands).files, kept);
  EXPECT_EQ(sent(kept, commands).files, kept);
  EXPECT_EQ(sent(all).files, solution);
  EXPECT_EQ(sent(solution + hidden).notes, Notes());

  const TempFolder folder;
  write_folder(folder.path() / "lab", solution);
  ASSERT_EQ(
      shell("mkdir lab/obj && ln -s main.cpp lab/.link && tar cf lab.tar lab", folder.path()).code,
      0);
  for (const char* name : {"lab", "lab.tar"}) {
    EXPECT_EQ(read_submission(folder.path() / name, commands).files,
              (solution + FileSet{{"obj/.gitkeep", ""}}));
    EXPECT_EQ(read_submission(folder.path() / name, assignment()).files, solution);
  }
}

TEST(Submission, IsFoundInNestedFoldersOfAnyScript) {
  const Submission submission = sent(prefixed("My Work/作业 1/Ünïcode/"));
  EXPECT_EQ(submission.files, solution);
  EXPECT_EQ(submission.root, "My Work/作业 1/Ünïcode");
  EXPECT_EQ(submission.notes, Notes{"Found the solution in My Work/作业 1/Ünïcode/."});
}

TEST(Submission, IsFoundInEveryKindOfArchive) {
  for (const std::string name : {"a.tar", "a.tar.gz", "a.tar.bz2", "a.tar.xz"}) {
    EXPECT_EQ(after("tar -caf " + name + " ./*pp", name).files, solution) << name;
  }
  for (const std::string format : {"7zip", "zip"}) {
    const std::string pack = "mkdir é && mv ./*pp é && cmake -E tar cf a --format=" + format + " é";
    EXPECT_EQ(after("LC_ALL=C.UTF-8; export LC_ALL; " + pack, "a").files, solution) << format;
  }
  EXPECT_EQ(from_file("a.zip", make_zip(prefixed("work\\"))).files, solution);
  EXPECT_EQ(from_file("a.zip", make_zip(prefixed("C:/work/"))).files, solution);
  EXPECT_EQ(after("mkdir caf\x82 && mv ./*pp caf* && zip -qr a.zip .", "a.zip").root, "café");
}

TEST(Submission, ArchivesNestFiveDeep) {
  std::string zip = make_zip(solution);
  for (int depth = 2; depth <= 5; ++depth) {
    zip = make_zip({{"in/inner.zip", zip}});
    EXPECT_EQ(from_file("a.zip", zip).files, solution);
  }
  EXPECT_EQ(from_file("a.zip", make_zip({{"inner.zip", zip}})).refusal,
            "Its archives are nested more than 5 deep.");
}

TEST(Submission, JunkIsIgnored) {
  const FileSet junk = {{"__MACOSX/._Stack.cpp", "\5\26"},
                        {"._Stack.hpp", "\5\26"},
                        {"Stack.cpp~", "old"},
                        {"#Stack.cpp#", "old"},
                        {".git/Stack.cpp", "old"},
                        {".gradekit/assignment/interface.hpp", "x"},
                        {"cmake-build-debug/gen.cpp", "x"},
                        {"b/CMakeCache.txt", ""},
                        {"b/generated/main.cpp", "x"}};
  const Submission submission = sent(solution + junk);
  EXPECT_EQ(submission.files, solution);
  EXPECT_EQ(submission.notes, Notes{"Ignored #Stack.cpp#, ._Stack.hpp, Stack.cpp~ and 3 more: left "
                                    "by an editor, a build or another tool."});
}

TEST(Submission, ABuildAmongTheSourcesHidesNothing) {
  const FileSet build = {
      {"CMakeCache.txt", ""}, {"CMakeLists.txt", ""}, {"CMakeFiles/CompilerId.cpp", "x"}};
  EXPECT_EQ(sent(prefixed("work/", solution + build)).files, solution);
}

TEST(Submission, EncodingsAreMended) {
  std::string wide = "\xFF\xFE";
  for (const char c : solution.at("main.cpp")) {
    wide += {c, '\0'};
  }
  const Submission submission = sent({{"main.cpp", wide},
                                      {"Stack.hpp", "\xEF\xBB\xBF" + solution.at("Stack.hpp")},
                                      {"Stack.cpp", "#include \"Stack.hpp\"\r\n// na\xEFve\r\n"}});
  EXPECT_EQ(submission.files, solution);
  EXPECT_EQ(submission.notes,
            (Notes{"Mended CRLF line ends in Stack.cpp.", "Mended UTF-16 in main.cpp.",
                   "Mended a byte order mark in Stack.hpp.",
                   "Read Stack.cpp as windows-1252, since it is not UTF-8. If letters come out "
                   "wrong, save it as UTF-8, or name the encoding in assignment.toml with "
                   "'encoding' under [submission]."}));
}

TEST(Submission, ACharacterLiteralKeepsItsOneByte) {
  EXPECT_EQ(sent({{"main.cpp", "f('\xE9', L'\xE9', \"'\xE9'\");"}}).files["main.cpp"],
            "f('\\xe9', L'é', \"'é'\");");
}

TEST(Submission, InvisibleCharactersAreMendedOutsideLiterals) {
  EXPECT_EQ(sent({{"main.cpp", "\u00A0f(\u200B\"a\u00A0b\"\u00A0\uFEFF);\n"}}).files["main.cpp"],
            " f(\"a\u00A0b\" );\n");
}

TEST(Submission, VisualStudiosOwnIncludesAreDropped) {
  const Submission absent = sent({{"main.cpp", "#include \"pch.h\"\nint main() {}\n"}});
  EXPECT_EQ(absent.files.at("main.cpp"), "/* dropped */\nint main() {}\n");
  EXPECT_EQ(absent.notes.size(), 1U);
  Submission present =
      sent({{"main.cpp", "#include \"stdafx.h\"\n"},
            {"stdafx.h", "#include \"targetver.h\"\n#include <tchar.h>\n#include <map>"},
            {"targetver.h", "#include <SDKDDKVer.h>\n"}});
  EXPECT_EQ(present.files["main.cpp"], "#include \"stdafx.h\"\n");
  EXPECT_EQ(included_names(present.files["stdafx.h"]), (Notes{"targetver.h", "map"}));
  EXPECT_EQ(present.files["targetver.h"], "/* dropped */\n");
}

TEST(Submission, ADataFileThatTheCodeWouldReadGetsANote) {
  const FileSet files = {{"main.cpp", "ifstream in(\"rate.txt\");"},
                         {"rate.txt", "6"},
                         {"CMakeLists.txt", ""},
                         {"report.pdf", ""}};
  EXPECT_EQ(sent(files).notes,
            Notes{"Your code cannot read rate.txt here: it runs in a folder with "
                  "only the files that a check puts there."});
}

TEST(Submission, NamesAreMended) {
  for (const std::string name : {"stack.cpp", "STACK.CPP", "Stack-1.cpp", "Stack (2).cpp",
                                 "Stack - Copy.cpp", "Stack.cpp.txt", "Stack.cc"}) {
    const Submission submission = sent(renamed("Stack.cpp", name));
    EXPECT_EQ(submission.files, solution);
    EXPECT_EQ(submission.notes, Notes{"Took " + name + " as Stack.cpp."});
  }
}

TEST(Submission, IncludesAreMended) {
  const auto mended = [](const std::string& line, const std::string& header = "Stack.hpp") {
    const FileSet own = {{"main.cpp", line}, {"util/Math.h", ""}, {"list-1.hpp", ""}};
    return sent(renamed("Stack.hpp", header) + own).files["main.cpp"];
  };
  EXPECT_EQ(mended("#include \"stack.HPP\" // x"), "#include \"Stack.hpp\" // x");
  EXPECT_EQ(mended("#include \"stack.h\"", "stack.h"), "#include \"Stack.hpp\"");
  EXPECT_EQ(mended("  # include<stack.hpp>"), "  # include<Stack.hpp>");
  EXPECT_EQ(mended("#include \"Course\\Rules.hpp\""), "#include \"course/rules.hpp\"");
  EXPECT_EQ(mended("#include \"..\\include\\Stack.hpp\""), "#include \"Stack.hpp\"");
  EXPECT_EQ(mended("#include \"util\\\\math.h\""), "#include \"util/Math.h\"");
  EXPECT_EQ(mended("#include \"list.hpp\""), "#include \"list-1.hpp\"");
  EXPECT_EQ(mended("#include <bits\\stdc++.h>\n#include <String>"),
            "#include <bits/stdc++.h>\n#include <string>");
  for (const std::string fine :
       {"#include <math.h>", "#include \"Math.h\"", "#include <stack>", "#include \"rules.hpp\"",
        "#include \"absent.hpp\"", "#include <CImg.h>", "#include <QString>",
        "#include \"Math.h\"\n#include \"math.h\""}) {
    EXPECT_EQ(mended(fine), fine);
  }
}

TEST(Submission, KeepsItsLayoutAndFurtherFiles) {
  const FileSet files = {{"include/Stack.hpp", "#include \"../data/sizes.txt\"\n"},
                         {"src/Stack.cpp", "#include \"../include/Stack.hpp\"\n"},
                         {"src/main.cpp", "#include \"Stack.hpp\"\n"},
                         {"util/table.cpp", "int my_own_table[3];\n"},
                         {"data/sizes.txt", "int sizes[] = {1, 2};\n"}};
  const Submission submission = sent(prefixed("hw2/", files) + FileSet{{"hw1/Queue.cpp", "x"}});
  EXPECT_EQ(submission.files, files);
  EXPECT_EQ(submission.notes, (Notes{"Ignored hw1/Queue.cpp: outside the solution's folder.",
                                     "Found the solution in hw2/."}));
}

TEST(Submission, ReachesAsFarUpAsItsIncludes) {
  const FileSet files = prefixed("hw/") + FileSet{{"hw/main.cpp", "#include \"../shared/log.h\""},
                                                  {"shared/log.h", ""},
                                                  {"shared/log.cpp", ""}};
  EXPECT_EQ(sent(prefixed("all/", files)).files, files);
}

TEST(Submission, CourseFilesAreDroppedWhereverTheyLie) {
  EXPECT_EQ(sent(solution + FileSet{{"x/Table.cpp", course.at("course/table.cpp")}}).files,
            solution);
  for (const std::string path : {"course/rules.hpp", "rules.hpp", "lib/Course/RULES.hpp"}) {
    const Submission submission = sent(solution + FileSet{{path, "#define capacity 9\n"}});
    EXPECT_EQ(submission.files, solution);
    EXPECT_EQ(submission.notes,
              Notes{path + " differs from the course's file. The edit is ignored: grading always "
                           "uses the course's own course/rules.hpp."});
  }
}

TEST(Submission, AnOwnHeaderMayHaveTheNameOfACourseFile) {
  const FileSet own = solution + FileSet{{"rules.hpp", "#pragma once\nbool is_full(int size);\n"},
                                         {"main.cpp", "#include \"rules.hpp\"\n"}};
  EXPECT_EQ(sent(own).files, own);
  const FileSet copy = {{"rules.hpp", course.at("course/rules.hpp") + "int added;\n"}};
  EXPECT_FALSE(sent(own + copy).files.contains("rules.hpp"));
}

TEST(Submission, TwoDifferentFilesOfOneNameAreRefused) {
  const FileSet other = {{"Stack.cpp", "other"}};
  EXPECT_EQ(sent(prefixed("v1/") + prefixed("v2/", solution + other)).refusal,
            "It holds two different files for Stack.cpp: v1/Stack.cpp and v2/Stack.cpp. Send only "
            "the one to grade.");
  EXPECT_NE(sent(solution + prefixed("final/", other)).refusal, "");
  EXPECT_NE(sent(solution + FileSet{{"stack.cpp", "other"}}).refusal, "");
  EXPECT_NE(sent(renamed("Stack.cpp", "Stack-1.cpp") + FileSet{{"Stack-2.cpp", "x"}}).refusal, "");
}

TEST(Submission, WhatIsUnreadableIsRefusedWithTheCause) {
  const std::string zip = make_zip(solution);
  EXPECT_EQ(from_file("a.zip", zip.substr(0, zip.size() / 2)).refusal,
            "a.zip is a damaged zip: its end is missing, as after a broken transfer.");
  EXPECT_EQ(from_file("a.pdf", "%PDF-1.7").refusal,
            "a.pdf is a PDF, not source files or an archive of them.");
  EXPECT_EQ(from_file("a.zip", "").refusal, "a.zip is empty.");
  EXPECT_EQ(from_file("a.zip", "words").refusal, "a.zip is not a zip, tar, 7z or rar archive.");
  EXPECT_EQ(after("zip -q -P secret a.zip ./*pp", "a.zip").refusal,
            "a.zip is protected by a password.");
  EXPECT_EQ(sent({{"report.pdf", "%PDF"}}).refusal,
            "It holds no C++ source of the student's, only report.pdf. The assignment asks for "
            "Stack.hpp, Stack.cpp, main.cpp.");
  EXPECT_EQ(sent(solution + FileSet{{"Stack.cpp", "{\\rtf1 int x;}"}}).refusal,
            "Stack.cpp is a word processor's document or an archive, not source code. Save it as "
            "plain text.");
  EXPECT_THROW(read_submission("no/such/folder", assignment()), Error);
}

TEST(Submission, OnlyARequiredFileMustBeThere) {
  FileSet files = solution;
  files.erase("main.cpp");
  EXPECT_EQ(sent(files).files, files);
  Assignment rules = assignment();
  rules.required_files = {"main.cpp"};
  EXPECT_EQ(sent(files, rules).refusal, "It lacks main.cpp, which the assignment requires.");
}

TEST(Submission, NoDamageToAZipYieldsOtherCode) {
  const std::string zip = make_zip(solution);
  std::mt19937 random(1);
  for (int round = 0; round < 300; ++round) {
    std::string damaged = zip;
    damaged[random() % zip.size()] ^= static_cast<char>(1 << random() % 8);
    for (const auto& [path, text] : from_file("a.zip", damaged).files) {
      EXPECT_TRUE(!solution.contains(path) || text == solution.at(path)) << round << ' ' << path;
    }
  }
}

TEST(Submission, LinksDevicesAndClimbingPathsAreNeverFollowed) {
  const std::string link = "mv Stack.cpp secret && ln -s secret Stack.cpp";
  const std::string refusal =
      "Stack.cpp is a link or a device, and those are never followed. Send the file itself.";
  EXPECT_EQ(after(link).refusal, refusal);
  EXPECT_EQ(after(link + " && tar -cf a.tar ./*pp secret", "a.tar").refusal, refusal);
  const Submission odd = after("mkfifo pipe.cpp && ln -s . loop");
  EXPECT_EQ(odd.files, solution);
  EXPECT_EQ(odd.notes, Notes{"Ignored loop and pipe.cpp: links and devices are never followed."});
  const Submission climbing = from_file("a.zip", make_zip(solution + FileSet{{"../up.cpp", ""}}));
  EXPECT_EQ(climbing.files, solution);
  EXPECT_EQ(climbing.notes, Notes{"Ignored ../up.cpp: a path may not lead out of the submission."});
}

TEST(Submission, HoldsOnlyWhatADiskCan) {
  const FileSet odd = {{"main.cpp/x.cpp", ""}, {std::string(300, 'n') + ".cpp", ""}};
  EXPECT_EQ(from_file("a.zip", make_zip(solution + odd)).files, solution);
}

TEST(Submission, LimitsAreRefusals) {
  const std::string huge(9 << 20, ' ');
  EXPECT_EQ(sent(solution + FileSet{{"Stack.cpp", huge}}).refusal,
            "Stack.cpp is larger than the limit of 8 MB.");
  EXPECT_EQ(sent(solution + FileSet{{"film.mp4", huge}}).files, solution);
  FileSet many = solution;
  std::string deep;
  for (int i = 0; i < 300; ++i) {
    many["part" + std::to_string(i) + ".cpp"] = "";
    deep += "d/";
  }
  EXPECT_EQ(sent(many).refusal, "It holds more than the limit of 300 source files.");
  EXPECT_EQ(sent(prefixed(deep)).refusal, "Its folders are nested more than 64 deep.");
}

}  // namespace
}  // namespace gradekit::sample
