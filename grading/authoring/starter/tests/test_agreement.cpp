// A draft must judge as the course's own command does.

#include "grading/authoring/starter/tests/new_from.hpp"

namespace gradekit {
namespace {

const std::string adder = R"(#include <stdio.h>
#include <stdlib.h>
int main(int argc, char **argv) {
  int n = 0;
  if (scanf("%d", &n) != 1) return puts("no data") < 0;
  printf("sum: %d\n", n + (argc > 1 ? atoi(argv[1]) : 0));
  FILE *log = fopen("log.txt", "w");
  fprintf(log, "%d\n", n);
  return fclose(log);
}
)";

FileSet adder_with(const std::string& from, const std::string& to) {
  return {{"add.c", replace_all(adder, from, to)}};
}

// `test` is a line of shell for the input $t.in.
FileSet adder_course(const std::string& test, const std::string& more = "") {
  return {{"add.c", adder},
          {"t/1.in", "1\n"},
          {"t/1.out", "sum: 4\n"},
          {"t/2.in", "2\n"},
          {"t/2.out", "sum: 5\n"},
          {"test.sh", "cc -Wall -Werror add.c -o add || exit\nfor t in t/1 t/2; do\n  " + test +
                          " && echo PASS || echo FAIL\ndone\n" + more}};
}

const std::string plain_test = "./add 3 < $t.in | diff - $t.out";

TEST_F(NewFrom, TakesArgumentsLeniencyAndWarningsFromWhatAScriptDoes) {
  const ShellResult made = adopt(adder_course("./add 3 < $t.in | diff -qiwB - $t.out"));
  EXPECT_EQ(made.code, 0) << made.out << made.err;
  EXPECT_EQ(written("runs/add/1.args"), "3\n");
  EXPECT_TRUE(has(report_on(adder_with("sum: ", "\\nSum:")), "lab: 2.2 / 2.2\n"));
  EXPECT_TRUE(has(report_on(adder_with("fclose(log)", "fclose(log) + 1")), "lab: 2.2 / 2.2\n"));
  EXPECT_TRUE(has(report_on(adder_with("sum: ", "sum:\\n")), "lab: 0 / 2.2\n"));
  EXPECT_TRUE(has(report_on(adder_with("int n = 0", "int idle, n = 0")), "lab: 0 / 2.2\n"));
}

TEST_F(NewFrom, ComparesTheFileThatTheCommandCompares) {
  adopt(with(adder_course(plain_test + " && cmp log.txt $t.logged"),
             {{"t/1.logged", "1\n"}, {"t/2.logged", "2\n"}}));
  EXPECT_TRUE(has(written("assignment.toml"), "writes.\"log.txt\""));
  EXPECT_TRUE(has(report_on(adder_with("\"%d\\n\", n", "\"1\\n\"")), "lab: 1.2 / 2.2\n"));
}

TEST_F(NewFrom, KeepsTheCommandThatHasOneMoreTestAndGivesItNoStrayFile) {
  const ShellResult made = adopt(
      with(adder_course(plain_test, "./add < /dev/null | grep -q data && echo PASS || echo FAIL\n"),
           {{"grades.csv", "ann,3\n"}}));
  EXPECT_EQ(made.code, 0) << made.out << made.err;
  EXPECT_TRUE(has(report_on(adder_with("no data", "")), "lab: 2.3 / 3.3\n"));
  EXPECT_EQ(written("unused/grades.csv"), "ann,3\n");
  EXPECT_EQ(written("suite/grades.csv"), "no such file");
  EXPECT_FALSE(fs::exists(m_folder.path() / "lab/runs"));
}

TEST_F(NewFrom, KeepsTheCommandThatFiltersTheOutput) {
  adopt(adder_course("./add 3 < $t.in | tr A-Z a-z | diff - $t.out"));
  EXPECT_TRUE(has(report_on(adder_with("sum", "SUM")), "lab: 2.2 / 2.2\n"));
}

TEST_F(NewFrom, IsUnfinishedIfNoCheckWouldNoticeThatATestFails) {
  const ShellResult made =
      adopt(adder_course(plain_test, "./add < /dev/null | grep -q data || echo oops\n"));
  EXPECT_EQ(made.code, 1);
  EXPECT_TRUE(has(made.out, "as no check does"));
}

// It compares in any case, by itself, and never runs t/3.in.
FileSet lenient_course(const std::string& on_failure, const std::string& end) {
  return with({{"test.sh",
                "cc add.c -o add || exit\nn=0\nfor i in t/[12].in; do\n"
                "  if [ \"$(./add < $i | tr A-Z a-z)\" = \"$(cat ${i%in}out)\" ]; then n=$((n+1))\n"
                "  else " +
                    on_failure + "; fi\ndone\n" + end},
               {"t/1.out", "sum: 1\n"},
               {"t/2.out", "sum: 2\n"},
               {"t/3.in", "3\n"},
               {"t/3.out", "sum: 3\n"},
               {"t/grades.csv", "ann,3\n"}},
              adder_course(""));
}

TEST_F(NewFrom, ReadsATallyAndLeavesOutWhatTheScriptDoesNotUse) {
  const ShellResult made = adopt(lenient_course("echo oops", "echo PASSED $n/2\n"));
  EXPECT_EQ(made.code, 0) << made.out << made.err;
  EXPECT_TRUE(has(report_on(adder_with("sum", "SUM")), "lab: 2.2 / 2.2\n"));
  EXPECT_TRUE(has(report_on(adder_with("n + (", "1 + (")), "lab: 1.2 / 2.2\n"));
  EXPECT_EQ(written("suite/t/grades.csv"), "no such file");
}

TEST_F(NewFrom, IsUnfinishedIfOnlyAScriptThatCannotFailKnowsHowToCompare) {
  const ShellResult made = adopt(lenient_course("echo oops", ""));
  EXPECT_EQ(made.code, 1);
  EXPECT_TRUE(has(made.out, "may accept output that the runs"));
}

TEST_F(NewFrom, SaysToRecordWhatIsComparedWithTheSolution) {
  const ShellResult made = adopt(
      {{"add.c", "int main(void) {}\n"},
       {"add_sol.c", adder},
       {"1.in", "1\n"},
       {"test.sh",
        "cc add.c -o add; cc add_sol.c -o sol\n./add < 1.in > a; ./sol < 1.in > b; cmp a b\n"}});
  EXPECT_EQ(made.code, 1);
  EXPECT_TRUE(has(made.out, "gradekit record"));
}

TEST_F(NewFrom, CountsADriverWhoseOutputIsComparedOnce) {
  const ShellResult made =
      adopt({{"starter/twice.h", m_twice.at("twice.h")},
             {"starter/twice.c", "int twice(int x) { return 0; }\n"},
             {"solution/twice.h", m_twice.at("twice.h")},
             {"solution/twice.c", m_twice.at("twice.c")},
             {"tests/a.c",
              "#include <stdio.h>\n#include \"twice.h\"\n"
              "int main(void) { printf(\"%d\\n\", twice(3)); return twice(2) != 4; }\n"},
             {"tests/a.expected", "6\n"},
             {"Makefile",
              "test: solution/twice.c\n"
              "\tcc -Isolution tests/a.c $^ -o a && ./a | diff - tests/a.expected\n"}});
  EXPECT_EQ(made.code, 0) << made.out << made.err;
  EXPECT_FALSE(contains(made.out, "failed")) << made.out;
  EXPECT_EQ(written("stub/twice.h"), m_twice.at("twice.h"));
  EXPECT_TRUE(
      has(report_on({{"twice.c", "int twice(int x) { return x * x; }"}}), "lab: 0 / 1.1\n"));
  EXPECT_TRUE(
      has(report_on({{"twice.c", "int twice(int x) { return x + x; }"}}), "lab: 1.1 / 1.1\n"));
}

}  // namespace
}  // namespace gradekit
