#include "grading/authoring/starter/tests/new_from.hpp"

namespace gradekit {
namespace {

TEST_F(NewFrom, KeepsWhatTheSolutionPassesAndSaysWhyItFailsTheRest) {
  const FileSet program = with(
      m_twice, {{"main.c",
                 "#include <stdio.h>\n#include \"twice.h\"\nint main(void) {\n  int x = 0;\n"
                 "  if (scanf(\"%d\", &x) == 1) printf(\"%d\\n\", twice(x));\n  return 0;\n}\n"}});
  const ShellResult made = adopt(with(
      program, {{"test_twice.c", "#include \"twice.h\"\nint main(void) { return twice(2) - 4; }\n"},
                {"test_stale.c", "#include \"twice.h\"\nint main(void) { return twice(2) - 5; }\n"},
                {"cases/1.in", "0\n"},
                {"cases/1.out", "0\n"},
                {"cases/2.in", "4\n"},
                {"cases/2.out", "8\n"},
                {"cases/3.in", "4\n"},
                {"cases/3.out", "9\n"},
                {"plan.txt", "week 3\n"},
                {".secret", ""}}));
  EXPECT_EQ(made.code, 0) << made.out << made.err;
  EXPECT_TRUE(has(made.out, "Left out test_stale.c"));
  EXPECT_TRUE(has(made.out, "cases/3.out: "));
  EXPECT_TRUE(has(made.out, "No check uses plan.txt"));
  EXPECT_TRUE(has(written("NOTES.txt"), ".secret"));
  EXPECT_EQ(written("runs/main-failed/3.out"), "9\n");
  EXPECT_TRUE(has(report_on(with({{"twice.c", "int twice(int x) { return 3 * x; }\n"}}, program)),
                  "lab: 1.3 / 3.3\n"));
  // A slip that changes no answer costs only the memory check.
  EXPECT_TRUE(has(report_on(with({{"twice.c",
                                   "#include <stdlib.h>\nint twice(int x) { volatile char *p = "
                                   "malloc(1); free((void *)p); (void)*p; return 2 * x; }\n"}},
                                 program)),
                  "lab: 3 / 3.3\n"));
}

TEST_F(NewFrom, LeavesADraftWithoutTests) {
  const ShellResult made = adopt({{"main.c", "int main(void) {}\n"}});
  EXPECT_EQ(made.code, 1);
  EXPECT_TRUE(has(made.out, "There is no test"));
  EXPECT_TRUE(has(written("assignment.toml"), "files = [\"main.c\"]"));
}

TEST_F(NewFrom, AsksForTheHeaderThatIsTestedAndNotForADemo) {
  const FileSet solution = {
      {"include/kit/gap.h",
       "static inline int gap(int a, int b) { return a > b ? a - b : b - a; }\n"},
      {"source/demo.c", "#include \"kit/gap.h\"\nint main(void) { return gap(1, 1); }\n"}};
  adopt(with(solution, {{"test/gap_test.c",
                         "#include \"kit/gap.h\"\nint main(void) { return gap(1, 4) != 3; }\n"}}));
  EXPECT_TRUE(has(written("assignment.toml"), "files = [\"include/kit/gap.h\"]"));
  const std::string report = report_on(solution);
  EXPECT_TRUE(has(report, "lab: 1.1 / 1.1\n"));
  EXPECT_FALSE(contains(report, "Mended")) << report;
}

TEST_F(NewFrom, ShowsWhyADriverFailsAndKeepsItsFiles) {
  const ShellResult made = adopt(
      with(m_twice, {{"tests.c",
                      "#include <stdio.h>\nint main(void) { fputs(\"say which part\\n\", stderr); "
                      "return 3; }\n"},
                     {"expected/test1.stdout.txt", "2\n"}}));
  EXPECT_EQ(made.code, 1);
  EXPECT_TRUE(has(made.out, "say which part"));
  EXPECT_TRUE(has(made.out, "exit code 3"));
  EXPECT_TRUE(has(written("assignment.toml"), "\nfiles = [\"suite/tests.c\"]"));
  EXPECT_EQ(written("unused/expected/test1.stdout.txt"), "2\n");
}

TEST_F(NewFrom, ShowsTheSanitizersFindingInTheSolution) {
  const ShellResult made = adopt(
      {{"fill.c", "#include <string.h>\nvoid fill(int *a, int *b, int n) { memcpy(a, b, n); }\n"},
       {"test_fill.c",
        "void fill(int *, int *, int);\nint main(void) { int v = 7; fill(&v, 0, 0); return 0; "
        "}\n"}});
  EXPECT_TRUE(has(made.out, "fill.c:2"));
  EXPECT_TRUE(has(made.out, "null pointer"));
}

TEST_F(NewFrom, ChecksStandardErrorAndTheExitCode) {
  const std::string halve =
      "#include <stdio.h>\nint main(int argc, char **argv) {\n  int n = 0;\n"
      "  if (fscanf(argc > 1 ? fopen(argv[1], \"r\") : stdin, \"%d\", &n) != 1) return 9;\n"
      "  if (n % 2) fputs(\"odd\\n\", stderr); else printf(\"%d\\n\", n / 2);\n"
      "  return n % 2;\n}\n";
  const ShellResult made = adopt({{"halve.c", halve},
                                  {"tests/1.in", "8\n"},
                                  {"tests/1.out", "4\n"},
                                  {"tests/1.run", "./halve tests/1.in\n"},
                                  {"tests/2.in", "7\n"},
                                  {"tests/2.out", ""},
                                  {"tests/2.err", "odd\n"},
                                  {"tests/2.rc", "1\n"},
                                  {"tests/2.run", "./halve < tests/2.in\n"},
                                  {"tests/3.out", "3\n"},
                                  {"tests/3.run", "echo 6 | ./halve\n"}});
  EXPECT_EQ(made.code, 0) << made.out << made.err;
  EXPECT_EQ(written("files/tests/1.out"), "no such file");
  EXPECT_TRUE(has(report_on({{"halve.c", replace_all(halve, "odd\\n", "")}}), "lab: 2.3 / 3.3\n"));
  EXPECT_TRUE(has(report_on({{"halve.c", "int main(void) { return 0; }\n"}}), "lab: 0 / 3.3\n"));
}

TEST_F(NewFrom, FindsAHelperInASiblingFolderWithTheMakefilesFlags) {
  const ShellResult made = adopt(with(
      m_twice,
      {{"tests/helpers/demand.h", "#define DEMAND(x) if (!(x)) return 1\n"},
       {"tests/unit/twice_test.c",
        "#include <demand.h>\n#include \"twice.h\"\nint main(void) { DEMAND(twice(N) == 4); }\n"},
       {"Makefile",
        "F = -DN=2 -I. -Itests/helpers\ncheck:\n\tcc $(F) twice.c tests/unit/*.c -o t && ./t\n"}}));
  EXPECT_EQ(made.code, 0) << made.out << made.err;
  EXPECT_TRUE(has(made.out, "Found 1 test in tests/unit/twice_test.c."));
}

TEST_F(NewFrom, ReadsVerdictsThatATestOnlyPrints) {
  adopt(with(m_twice, {{"tests/twice_test.c",
                        "#include <stdio.h>\n#include \"../twice.h\"\n"
                        "static void say(int good) { puts(good ? \"PASS\" : \"FAIL\"); }\n"
                        "int main(void) { say(twice(0) == 0); say(twice(2) == 4); }\n"}}));
  EXPECT_TRUE(has(report_on(with({{"twice.c", "int twice(int x) { return 0 * x; }\n"}}, m_twice)),
                  "lab: 1 / 2.2\n"));
}

TEST_F(NewFrom, ReportsACheckThatAnEmptiedSolutionPasses) {
  const ShellResult made = adopt(
      with(m_twice,
           {{"test_twice.c", "#include \"twice.h\"\nint main(void) { twice(2); return 0; }\n"}}));
  EXPECT_EQ(made.code, 1);
  EXPECT_TRUE(has(made.out, "An emptied solution passes tests.test_twice"));
  EXPECT_FALSE(contains(made.out, "passes every check"));
  EXPECT_TRUE(has(written("assignment.toml"), "# An emptied solution passes tests.test_twice"));
  for (const std::string command :
       {"check lab/reference --assignment lab", "handout lab --out h"}) {
    const ShellResult result = shell("gradekit " + command, m_folder.path());
    EXPECT_EQ(result.code, 2) << command;
    EXPECT_TRUE(has(result.err, "this draft cannot grade yet"));
  }
  finish();
  EXPECT_TRUE(has(report_on(m_twice), "lab: 1.1 / 1.1\n"));
}

// An emptied solution crashes the driver, whose `ending` follows two tests.
FileSet printing_course(const std::string& ending) {
  return {{"name.c", "const char *name(int n) {\n  return n > 1 ? \"many\" : \"one\";\n}\n"},
          {"test_name.c",
           "#include <stdio.h>\nconst char *name(int);\nint main(void) {\n"
           "  int a = *name(1) == 'o', b = *name(2) == 'm';\n  " +
               ending + "\n}\n"}};
}

TEST_F(NewFrom, ReportsADriverThatOnlyPrintsAWrongAnswer) {
  const ShellResult made = adopt(printing_course("if (!a || !b) puts(\"oops\");"));
  EXPECT_EQ(made.code, 1);
  EXPECT_TRUE(has(made.out, "at name.c:2, which makes the tests print something else, passes"));
}

TEST_F(NewFrom, TrustsADriverThatPrintsAWrongAnswerAndFails) {
  const ShellResult made = adopt(printing_course("puts(name(3)); return !a || !b;"));
  EXPECT_EQ(made.code, 0) << made.out << made.err;
}

TEST_F(NewFrom, TakesNoPrintOfAStudentsForAVerdictThatHasAName) {
  adopt(printing_course(R"(printf(a ? "PASS: %s\n" : "FAIL: %s (line 3)\n", "first name");
                           printf(b ? "PASS: %s\n" : "FAIL: %s (line 4)\n", "second");)"));
  const std::string report =
      report_on({{"name.c",
                  "#include <stdio.h>\nconst char *name(int n) { printf(\"find OK, remove "
                  "FAILED: 9\"); return \"one\"; }\n"}});
  EXPECT_TRUE(has(report, "lab: 1.2 / 2.2\n"));
  EXPECT_TRUE(has(report, "The test second failed"));
}

TEST_F(NewFrom, TakesNoSummaryForATest) {
  adopt(printing_course(R"(puts(a ? "PASS" : "FAIL"); puts(b ? "PASS" : "FAIL");
                           printf("PASS: %d FAIL: %d\n", a + b, 2 - a - b);)"));
  EXPECT_TRUE(has(report_on({{"name.c", "const char *name(int n) { return \"one\"; }\n"}}),
                  "lab: 1.2 / 2.2\n"));
}

const std::string twice_test = "#include \"twice.h\"\nint main(void) { return twice(2) - 4; }\n";
const std::string twice_stub = "#include \"twice.h\"\nint twice(int x) { return 0; }\n";

TEST_F(NewFrom, GivesTheStubTheHeaderThatItIncludes) {
  adopt(with({{"twice.c", twice_stub},
              {"solution/twice.c", m_twice.at("twice.c")},
              {"test_twice.c", twice_test}},
             m_twice));
  EXPECT_EQ(written("stub/twice.h"), m_twice.at("twice.h"));
  EXPECT_TRUE(has(written("assignment.toml"), "files = [\"twice.c\"]\nprovided = [\"twice.h\"]"));
}

TEST_F(NewFrom, TellsStarterOldAndHiddenFilesFromASolutionAtTheTop) {
  adopt(with(m_twice, {{"starter/twice.c", twice_stub},
                       {"old/twice2023.c", twice_stub},
                       {"test_twice.c", twice_test},
                       {"test_hidden.c", replace_all(twice_test, "(2) - 4", "(3) - 6")}}));
  EXPECT_EQ(written("stub/twice.c"), twice_stub);
  EXPECT_TRUE(has(written("assignment.toml"), "files = [\"twice.c\", \"twice.h\"]"));
  const ShellResult handed = shell("gradekit handout lab --out h && find h", m_folder.path());
  EXPECT_TRUE(has(handed.out, "test_twice.c"));
  EXPECT_FALSE(contains(handed.out, "test_hidden.c")) << handed.out;
}

TEST_F(NewFrom, KeepsAHiddenRunsFileFromPublicRuns) {
  const ShellResult made = adopt({{"first.c",
                                   "#include <stdio.h>\nint main(int argc, char **argv) {\n"
                                   "  putchar(getc(fopen(argv[1], \"r\")));\n}\n"},
                                  {"t/1.in", "a"},
                                  {"t/1.out", "a"},
                                  {"t/1.run", "./first t/1.in\n"},
                                  {"t/hidden/2.in", "b"},
                                  {"t/hidden/2.out", "b"},
                                  {"t/hidden/2.run", "./first t/hidden/2.in\n"}});
  EXPECT_EQ(made.code, 0) << made.out << made.err;
  EXPECT_TRUE(
      has(written("assignment.toml"), "hidden = true\nfiles.\".\" = { file = \"hidden-files\" }"));
  EXPECT_EQ(written("files/t/hidden/2.in"), "no such file");
}

const std::string driver =
    "#include <stdlib.h>\n#include \"twice.h\"\nint main(int argc, char **argv) {\n"
    "  return argc != 3 || twice(atoi(argv[1])) != atoi(argv[2]);\n}\n";

TEST_F(NewFrom, FallsBackOnTheCoursesCommand) {
  const ShellResult made = adopt(
      with(m_twice, {{"tests.c", driver},
                     {"Makefile",
                      "test:\n\tcc twice.c tests.c -o t\n\t./t 0 0 && echo ok 1 || echo not ok 1\n"
                      "\t./t 2 4 && echo ok 2 || echo not ok 2\n"}}));
  EXPECT_EQ(made.code, 0) << made.out << made.err;
  EXPECT_TRUE(has(report_on(with({{"twice.c", "int twice(int x) { return x; }\n"}}, m_twice)),
                  "lab: 1 / 2.2\n"));
}

const std::string stopping_runner = R"(#!/bin/sh
cc twice.c tests.c -o t
for n in 1 2 3; do
  if ./t $n $((n * 2)); then echo ok $n; else echo not ok $n; [ "$1" = -c ] || exit 1; fi
done
)";

TEST_F(NewFrom, FindsTheOptionByWhichARunnerGoesOn) {
  const ShellResult made =
      adopt(with(m_twice, {{"tests.c", driver},
                           {"run.sh", stopping_runner + "# -c  continue after failure\n"}}));
  EXPECT_EQ(made.code, 0) << made.out << made.err;
  EXPECT_TRUE(has(
      report_on(with({{"twice.c", "int twice(int x) { return x == 1 ? 0 : 2 * x; }\n"}}, m_twice)),
      "lab: 2.3 / 3.3\n"));
}

TEST_F(NewFrom, ReportsARunnerThatStopsAtTheFirstFailure) {
  const ShellResult made = adopt(with(m_twice, {{"tests.c", driver}, {"run.sh", stopping_runner}}));
  EXPECT_EQ(made.code, 1);
  EXPECT_TRUE(has(made.out, "stops at the first test"));
  finish();
  const std::string report =
      report_on(with({{"twice.c", "int twice(int x) { return x; }"}}, m_twice));
  EXPECT_TRUE(has(report, "Did not run, or gave no result: 2, 3"));
  EXPECT_FALSE(contains(report, "Also failed")) << report;
}

TEST_F(NewFrom, ComparesAWrittenFileAndLendsAnAnswerThatARunNames) {
  const std::string copy =
      "#include <stdio.h>\nint main(int argc, char **argv) {\n"
      "  int letter = getc(fopen(argv[1], \"r\"));\n"
      "  putc(letter, argc > 2 ? fopen(argv[2], \"w\") : stdout);\n  return 0;\n}\n";
  const ShellResult made = adopt({{"copy.c", copy},
                                  {"tests/1.in", "a"},
                                  {"tests/1.out", "a"},
                                  {"tests/1.run", "./copy tests/1.in\n"},
                                  {"tests/2.out", ""},
                                  {"tests/2.other", "a"},
                                  {"tests/2.run", "./copy tests/1.out tests-out/2.other\n"}});
  EXPECT_EQ(made.code, 0) << made.out << made.err;
  EXPECT_EQ(written("files/tests/2.other"), "no such file");
  EXPECT_EQ(written("files/tests/1.out"), "no such file");
  EXPECT_TRUE(has(report_on({{"copy.c", replace_all(copy, "  putc", "  if (argc < 3) putc")}}),
                  "lab: 1.2 / 2.2\n"));
}

TEST_F(NewFrom, GivesASetUpItsFoldersAndSaysWhenItFails) {
  const ShellResult made = adopt(
      {{"first.c",
        "#include <stdio.h>\nint main(int argc, char **argv) {\n"
        "  putchar(getc(fopen(argv[argc - 1], \"r\")));\n  return 0;\n}\n"},
       {"tests/1.in", "a"},
       {"tests/1.out", "a"},
       {"tests/1.pre", "mkdir own; ln tests/1.in tests-out/1.in && cp tests-out/1.in own/1.in\n"},
       {"tests/1.run", "./first own/1.in\n"},
       {"tests/2.out", "a"},
       {"tests/2.pre", "cp absent there\n"},
       {"tests/2.run", "./first there\n"}});
  EXPECT_FALSE(contains(made.out, "Left out tests/1.out")) << made.out;
  EXPECT_TRUE(has(made.out, "Left out tests/2.out"));
  EXPECT_TRUE(has(made.out, "The set-up failed.\ncp: "));
}

TEST_F(NewFrom, TakesEachOfCTestsTests) {
  const ShellResult made = adopt(
      with(m_twice, {{"tests.c", driver},
                     {"CMakeLists.txt",
                      "cmake_minimum_required(VERSION 3.16)\nset(CMAKE_C_COMPILER_FORCED ON)\n"
                      "project(a C)\nenable_testing()\nadd_executable(t tests.c twice.c)\n"
                      "add_test(zero t 0 0)\nadd_test(two t 2 4)\n"
                      "add_executable(demo demo.c twice.c)\n"},
                     {"demo.c", "int main(void) { return 0; }\n"}}));
  EXPECT_TRUE(has(written("assignment.toml"), R"(files = ["demo.c", "twice.c", "twice.h"])"));
  EXPECT_EQ(made.code, 0) << made.out << made.err;
  EXPECT_TRUE(has(made.out, "An emptied solution earns 1 of the tests' 2 points."));
}

}  // namespace
}  // namespace gradekit
