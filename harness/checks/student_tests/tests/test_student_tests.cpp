#include <fmt/core.h>
#include <gtest/gtest.h>

#include "harness/tests/support/lab.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

const std::string header = "int larger(int a, int b);\nint any_divisor(int n);\n";
const std::string source = R"(int larger(int a, int b) {
  if (a > b) {
    return a;  // confidential
  }
  return b;
}
int any_divisor(int n) {
  return n;
}
)";

const std::string mistakes = R"(format = 1
[[variant]]
id = "one"
edit = [{ file = "num.cpp", find = "return n;", replace = "return 1;" }]
[[mistake]]
id = "first"
says = "It never gives the first."
caught_by = "tests"
edit = [{ file = "num.cpp", find = "return a;", replace = "return b;" }]
[[mistake]]
id = "second"
says = "It never gives the second."
caught_by = "tests"
edit = [{ file = "num.cpp", find = "return b;", replace = "return a;" }]
)";

Lab course(const std::string& keys, FileSet files = {}) {
  files.insert(
      {{"reference/num.h", header}, {"reference/num.cpp", source}, {"mistakes.toml", mistakes}});
  return {
      "mistakes = 'mistakes.toml'\n[[check]]\nid = 'tests'\npoints = 6\n"
      "student_tests = 'my_tests.cpp'\nframework = 'doctest'\n" +
          keys,
      files};
}

std::string test_file(const std::string& tests) {
  return "#include \"doctest.h\"\n#include \"num.h\"\n" + tests;
}

FileSet work(const std::string& tests) {
  return {{"num.h", header},
          {"num.cpp", replace_all(source, "confidential", "")},
          {"my_tests.cpp", test_file(tests)}};
}

const std::string first = "TEST_CASE(\"first\") { CHECK(larger(2, 1) == 2); }\n";
const std::string second = "TEST_CASE(\"second\") { CHECK(larger(1, 2) == 2); }\n";

TEST(StudentTests, EachBugEarnsItsShareAndWrongTestsAreSetAside) {
  const auto check = check_in(course("show_bugs = 'names'").check(work(first + R"(
TEST_CASE("wrong") { CHECK(larger(1, 2) == 3); }
TEST_CASE("crash") { __builtin_trap(); }
TEST_CASE("strict") { CHECK(larger(1, 2) == 2); CHECK(any_divisor(6) == 6); }
)")),
                              "tests");
  EXPECT_EQ(check.at("score"), 3);
  EXPECT_EQ(check.at("message"), "Your tests expose 1 of 2 bugs.");
  EXPECT_EQ(check.at("details"),
            "Exposed: first.\nNot exposed: second.\n"
            "Set aside: wrong fails with a correct solution.\n"
            "Set aside: crash crashes with a correct solution.\n"
            "Set aside: strict passes with one correct solution and not with another, so it "
            "expects more than the assignment promises.\n"
            "Line coverage of your own code: 100% (4 of 4 lines).");
}

TEST(StudentTests, ByDefaultOnlyTheCountIsToldAndTheLinesThatNoTestReaches) {
  EXPECT_EQ(check_in(course("").check(work(first)), "tests").at("details"),
            "Line coverage of your own code: 50% (2 of 4 lines). No test reaches num.cpp:5, "
            "num.cpp:8.");
}

TEST(StudentTests, ANameThatTheCourseLacksIsToldWithItsLine) {
  const auto result =
      course("coverage = false")
          .check(work(first + "TEST_CASE(\"own\") { CHECK(smaller(1, 2) == 1); }\n"));
  const std::string details = check_in(result, "tests").at("details");
  EXPECT_TRUE(contains(details, "See my_tests.cpp:4 (smaller).")) << details;
}

TEST(StudentTests, TestsEarnWithoutASolutionAndASolutionEarnsNothingWithoutTests) {
  const Lab lab = course("coverage = false");
  const auto result = lab.check({{"my_tests.cpp", test_file(first + second)}});
  EXPECT_EQ(result.at("score"), 6);
  EXPECT_EQ(result.at("status"), "graded");
  EXPECT_EQ(check_in(lab.check({{"num.cpp", source}}), "tests").at("message"),
            "There is no my_tests.cpp, which is where your tests belong.");
}

TEST(StudentTests, TestsThatGoByChanceOrByTheProgramsBytesEarnNothing) {
  std::string tests = R"(#include <sys/random.h>
extern char etext;
static int coin() { char c; return getrandom(&c, 1, 0) + c & 1; }
static unsigned hash() {
  unsigned sum = 0;
  for (const char* at = (const char*)&larger; at < &etext && at < (const char*)&larger + 64; ++at) {
    sum = sum * 31 + (unsigned char)*at;
  }
  return sum / 7 + (unsigned long)&larger / 16;
}
)";
  tests += "TEST_CASE(\"coin\") { CHECK(coin() + coin() + coin() == 3); }\n";
  for (const char* rest : {"0", "1", "2"}) {
    tests += fmt::format("TEST_CASE(\"hash {0}\") {{ CHECK(hash() % 3 == {0}); }}\n", rest);
  }
  const auto result = course("coverage = false").check(work(tests));
  EXPECT_EQ(check_in(result, "tests").at("message"), "Your tests expose 0 of 2 bugs.");
}

TEST(StudentTests, NothingOfTheCoursesSourceReachesAReport) {
  const Lab lab = course("coverage = false");
  for (const char* tests :
       {"#define larger 3\n#include \"num.cpp\"\n", "#define a +\n#include \"num.cpp\"\n",
        "asm(\".incbin \\\"num.cpp\\\"\");\n"}) {
    const auto result = lab.check(work(tests));
    EXPECT_EQ(result.at("score"), 0);
    EXPECT_FALSE(contains(result.dump(), "confidential")) << result.dump();
  }
}

TEST(StudentTests, MutantsAreThoseThatTheReferencesTestsExpose) {
  const Lab lab = course("mutants = 2\ncoverage = false",
                         {{"reference/my_tests.cpp", test_file(first + second)},
                          {"reference/num.cpp", replace_all(source, "a > b", "a - b > 0")}});
  EXPECT_EQ(check_in(lab.check(work(first + second)), "tests").at("message"),
            "Your tests expose 2 of 2 bugs.");
  EXPECT_EQ(lab.check(work("TEST_CASE(\"idle\") {}\n")).at("score"), 0);
}

TEST(StudentTests, AHandoutWithholdsTheSolutions) {
  const Lab lab = course("");
  ASSERT_EQ(lab.run("gradekit handout lab --out handout").err, "");
  EXPECT_EQ(lab.run("grep -rl confidential handout").out, "");
  write_folder(lab.path() / "handout", work(first));
  const auto result = nlohmann::json::parse(lab.run("cd handout && ./check --format json").out);
  EXPECT_EQ(check_in(result, "tests").at("status"), "not_checked");
}

TEST(StudentTests, OneThatLeaksByItselfIsJudgedByItsAnswersAndABrokenSolutionIsTold) {
  const Lab lab(
      R"(mistakes = 'mistakes.toml'
submission.files = ['num.c']
build = { standard = 'c17', leaks = true }
check = [{ id = 'tests', points = 6, student_tests = 'my_tests.c', framework = 'main' }])",
      {{"reference/num.c", source}, {"mistakes.toml", replace_all(mistakes, "num.cpp", "num.c")}});
  const auto result = lab.check({{"num.c", "int larger(int a, int b) { return c; }\n"},
                                 {"my_tests.c", "#include <stdlib.h>\n" + header + R"(
int main(void) {
  for (int i = 0; i < 9; ++i) { void* volatile p = malloc(4); }
  return larger(2, 1) != 2;
})"}});
  EXPECT_EQ(result.at("score"), 3) << result;
  EXPECT_EQ(result.at("status"), "build_failed");
  EXPECT_EQ(result.at("diagnostics").at(0).at("file"), "num.c") << result;
}

TEST(StudentTests, AnUnknownBugIsRefused) {
  EXPECT_TRUE(contains(course("bugs = ['frist']").run("gradekit validate lab").err,
                       "has the id 'frist'; did you mean 'first'?"));
}

}  // namespace
}  // namespace gradekit
