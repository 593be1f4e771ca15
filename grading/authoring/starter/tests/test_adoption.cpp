#include <gtest/gtest.h>

#include "grading/authoring/starter/survey.hpp"
#include "harness/tests/support/shell.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

using Names = std::vector<std::string>;

TEST(Survey, TellsTheSolutionFromTheTestsAndTheirFramework) {
  const Survey survey = survey_course({
      {"Makefile", "FLAGS = -std=c++1y\n"},
      {"list.h", ""},
      {"main.cpp", "int main() {}\n"},
      {"lib/catch.hpp", ""},
      {"lib/start.cpp", "#define CATCH_CONFIG_MAIN\n#include \"catch.hpp\"\n"},
      {"tests/a.cpp",
       "#include \"../lib/catch.hpp\"\nTEST_CASE(\"a\") { read(\"data/x.txt\"); }\n"},
      {"tests/data/x.txt", ""},
      {"notes.txt", ""},
  });
  EXPECT_EQ(survey.standard, "c++14");
  EXPECT_EQ(names_of(survey.solution), (Names{"list.h", "main.cpp"}));
  ASSERT_EQ(survey.suites.size(), 1U);
  EXPECT_EQ(survey.suites[0].framework, "catch2");
  EXPECT_EQ(survey.suites[0].files, Names{"tests/a.cpp"});
  EXPECT_EQ(survey.suites[0].support, Names{"lib/start.cpp"});
  EXPECT_EQ(names_of(survey.test_data), Names{"tests/data/x.txt"});
  EXPECT_EQ(survey.run_in, "tests");
}

TEST(Survey, PairsInputsWithOutputsUnderTheUsualNames) {
  FileSet files = {{"Makefile", "\t./game.exe deck.in 3 > g.out\n"}};
  for (const char* name : {"a.in", "a.out", "b_input2.txt", "b_output2.txt", "in/3.txt",
                           "expected/3.txt", "g.out", "g.out.correct", "deck.in", "lone.out"}) {
    files[name] = "";
  }
  Names found;
  for (const FoundRun& run : find_runs(files)) {
    found.push_back(join({run.program, run.arguments, run.input, run.output}, "|"));
  }
  EXPECT_EQ(found, (Names{"||in/3.txt|expected/3.txt", "||a.in|a.out",
                          "||b_input2.txt|b_output2.txt", "game.exe|deck.in 3||g.out.correct"}));
}

TEST(NewFrom, MakesAWorkingAssignmentOfACourseInC) {
  const TempFolder folder;
  write_folder(folder.path() / "old",
               {{"twice.h", "int twice(int x);\n"},
                {"twice.c", "int twice(int x) { return 2 * x; }\n"},
                {"main.c",
                 "#include <stdio.h>\n#include \"twice.h\"\nint main(void) {\n  int x = 0;\n"
                 "  if (scanf(\"%d\", &x) == 1) printf(\"%d\\n\", twice(x));\n  return 0;\n}\n"},
                {"test_twice.c", "#include \"twice.h\"\nint main(void) { return twice(2) - 4; }\n"},
                {"test_stale.c", "#include \"twice.h\"\nint main(void) { return twice(2) - 5; }\n"},
                {"cases/1.in", "0\n"},
                {"cases/1.out", "0\n"},
                {"cases/2.in", "4\n"},
                {"cases/2.out", "8\n"}});
  const ShellResult made = shell("gradekit new lab --from old", folder.path());
  EXPECT_TRUE(contains(made.out, "Left out test_stale.c")) << made.out << made.err;
  EXPECT_TRUE(contains(made.out, "The solution passes every check."));
  write_file(folder.path() / "old/twice.c", "int twice(int x) { return 3 * x; }\n");
  const std::string report = shell("gradekit check old --assignment lab", folder.path()).out;
  EXPECT_TRUE(report.starts_with("lab: 1 / 3\n")) << report;
}

TEST(NewFrom, WritesNothingWithoutTests) {
  const TempFolder folder;
  write_file(folder.path() / "old/main.cpp", "int main() {}\n");
  EXPECT_TRUE(
      contains(shell("gradekit new lab --from old", folder.path()).err, "old holds no test"));
  EXPECT_FALSE(fs::exists(folder.path() / "lab"));
}

}  // namespace
}  // namespace gradekit
