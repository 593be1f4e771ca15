// Each framework, through the real command.

#include <gtest/gtest.h>

#include "harness/tests/support/lab.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

const std::string header = "int twice(int x);\nint half(int x);\nint at(int i);\nint quit();\n";
const std::string right = R"(int twice(int x) { return 2 * x; }
int half(int x) { return x / 2; }
int at(int i) { int* p = new int[2]{4, 5}; int x = p[i]; delete[] p; return x; }
int quit() { return 1; }
)";
// A wrong answer, an undefined function, a crash on line 3 and an early exit.
const std::string wrong = R"(#include <cstdlib>
int twice(int x) { return 3 * x; }
int at(int i) { int* p = new int[1]{4}; int x = p[i]; delete[] p; return x; }
int quit() { std::exit(0); }
)";

FileSet solution(const std::string& source) {
  return {{"num.h", header}, {"num.cpp", source}};
}

FileSet with_reference(FileSet files) {
  files.insert({{"reference/num.h", header}, {"reference/num.cpp", right}});
  return files;
}

std::string text_of(const nlohmann::json& result, const std::string& id, const char* field) {
  return check_in(result, id).value(field, "");
}

// In the macros that Catch2 and doctest share.
const std::string cases = R"(#include "../reference/num.h"
TEST_CASE("twice, of [two]") { CHECK(twice(2) == 4); }
TEST_CASE("half") { CHECK(half(4) == 2); }
TEST_CASE("at") { CHECK(at(1) == 5); }
TEST_CASE("quit") { CHECK(quit() == 1); }
TEST_CASE("zero [weight=3]") { CHECK(twice(0) == 0); }
TEST_CASE("one [weight=1]") { CHECK(twice(1) == 2); }
)";

const std::string checks = R"(check = [
  { id = "twice", points = 1, tests = "twice, of [two]" },
  { id = "half", points = 1, tests = "half" },
  { id = "at", points = 1, tests = "at" },
  { id = "quit", points = 1, tests = "quit" },
  { id = "rest", points = 8, tests = "*", partial = true },
]
)";

void expect_each_fault_to_cost_its_own_test(const Lab& lab) {
  EXPECT_EQ(lab.check(solution(right)).at("score"), 12);
  const auto result = lab.check(solution(wrong));
  EXPECT_EQ(result.at("score"), 6) << result.dump(1);
  EXPECT_TRUE(contains(text_of(result, "twice", "details"),
                       "tests/t.cpp:4: CHECK( twice(2) == 4 )\n  with the values: 6 == 4"));
  EXPECT_TRUE(contains(text_of(result, "half", "message"), "half(int)"));
  EXPECT_EQ(check_in(result, "at").at("line"), 3);
  EXPECT_EQ(text_of(result, "quit", "message"),
            "Your code called exit(0) before the test quit was over.");
}

TEST(Suites, Catch2) {
  expect_each_fault_to_cost_its_own_test(
      Lab(checks + "[[suite]]\nframework = 'catch2'\nfiles = 'tests/*.cpp'\n",
          with_reference(
              {{"tests/t.cpp", "#define CATCH_CONFIG_MAIN\n#include \"catch.hpp\"\n" + cases}})));
}

TEST(Suites, Catch2FromACheckoutWithAListenerABenchmarkAndTypes) {
  const Lab lab(
      "check = [{ id = 'typed', points = 2, tests = 'doubles' }, { id = 'rest', points = 1, tests "
      "= '*' }]\n[[suite]]\nframework = 'catch2'\nfiles = 't.cpp'\n",
      with_reference({{"external/Catch2/include/catch.hpp", "#include \"internal/part.h\"\n"},
                      {"external/Catch2/single_include/catch2/catch.hpp",
                       read_file("/usr/include/catch2/catch.hpp")},
                      {"t.cpp", R"(#define CATCH_CONFIG_MAIN
#define CATCH_CONFIG_ENABLE_BENCHMARKING
#include <catch2/catch.hpp>
#include "num.h"
static bool has_heard = false;
struct Ear : Catch::TestEventListenerBase {
  using TestEventListenerBase::TestEventListenerBase;
  void testCaseStarting(const Catch::TestCaseInfo&) override { has_heard = true; }
};
CATCH_REGISTER_LISTENER(Ear)
TEMPLATE_TEST_CASE("doubles", "", int, long) { CHECK(twice(TestType(2)) == 4); }
TEST_CASE("doubles - quickly") { CHECK(has_heard); BENCHMARK("once") { return twice(3); }; }
)"}}));
  const ShellResult result = lab.run("gradekit check lab/reference --assignment lab");
  EXPECT_EQ(result.code, 0) << result.out << result.err;
}

TEST(Suites, DoctestFromTheCoursesCopyWithItsOwnMain) {
  const Lab lab(
      checks + "[[suite]]\nframework = 'doctest'\nfiles = 'tests/*.cpp'\n",
      with_reference({
          {"lib/doctest.h", read_file("/usr/include/doctest/doctest.h") + "#define OURS\n"},
          {"tests/t.cpp", "#include \"../lib/doctest.h\"\nstatic OURS int n;\n" + cases},
          {"tests/main.cpp",
           "#define DOCTEST_CONFIG_IMPLEMENT\n#include \"../lib/doctest.h\"\n"
           "int main() { doctest::Context().run(); return 0; }\n"},
      }));
  expect_each_fault_to_cost_its_own_test(lab);
}

// In `tests`, the first that is named "large" tests twice, and the second half.
void expect_namesakes_to_count_apart(const std::string& framework, const std::string& tests,
                                     const std::string& first, const std::string& second) {
  const Lab lab("check = [{ id = 'half', points = 1, tests = '" + second +
                    "' }, { id = 'twice', points = 2, tests = '" + first +
                    "' }]\n[[suite]]\nfiles = 't.cpp'\nframework = '" + framework + "'\n",
                with_reference({{"t.cpp", "#include \"num.h\"\n" + tests}}));
  const auto result =
      lab.check(solution("int twice(int x) { return 2 * x; }\nint half(int x) { return x / 3; }"));
  EXPECT_EQ(result.at("score"), 2) << result.dump(1);
  EXPECT_TRUE(contains(text_of(result, "half", "message"), "large #2 failed."));
}

TEST(Suites, TestsOfOneNameCountApart) {
  expect_namesakes_to_count_apart("doctest", R"(#include <doctest.h>
    TEST_SUITE("twice") { TEST_CASE("large") { CHECK(twice(50) == 100); } }
    TEST_SUITE("half") { TEST_CASE("large") { CHECK(half(100) == 50); } })",
                                  "[twice]", "[half]");
  expect_namesakes_to_count_apart("catch2", R"(#include "catch.hpp"
    struct A {}; struct B {};
    TEST_CASE_METHOD(A, "large", "[twice]") { CHECK(twice(50) == 100); }
    TEST_CASE_METHOD(B, "large", "[half]") { CHECK(half(100) == 50); })",
                                  "[twice]", "[half]");
  expect_namesakes_to_count_apart("googletest", R"(#include <gtest/gtest.h>
    namespace a { TEST(Num, large) { EXPECT_EQ(twice(50), 100); } }
    namespace b { TEST(Num, large) { EXPECT_EQ(half(100), 50); } })",
                                  "Num.large", "Num.large #2");
}

TEST(Suites, AHandoutCarriesTheFrameworkAndTheWeightsButNoHiddenFile) {
  const Lab lab(R"(
[[suite]]
framework = "doctest"
files = "open.cpp"
[[suite]]
framework = "doctest"
files = "secret.cpp"
hidden = true
[[check]]
id = "open"
points = 8
tests = "*"
weights = { "z*" = 3, half = 5, "*" = 0 }
[[check]]
id = "secret"
points = 2
hidden = true
tests = "*"
)",
                with_reference({
                    {"open.cpp", "#include <doctest.h>\n" + cases},
                    {"secret.cpp", "#include <doctest.h>\nTEST_CASE(\"confidential\") {}\n"},
                }));
  ASSERT_EQ(lab.run("gradekit handout lab --out handout").err, "");
  EXPECT_EQ(lab.run("grep -rl confidential handout").out, "");
  // Here half is not even declared.
  write_folder(lab.path() / "handout", {{"num.h", replace_all(header, "half", "halve")},
                                        {"num.cpp", replace_all(right, "half", "halve")}});
  const ShellResult run = lab.run("cd handout && ./check --format json");
  EXPECT_EQ(nlohmann::json::parse(run.out).at("score"), 3) << run.out << run.err;
}

TEST(Suites, APlainFilePassesOnlyWhenItsOwnMainReturnsZero) {
  const auto file = [](const std::string& body) {
    return "#include <cassert>\n#include \"num.h\"\nint main() {\n  " + body + "\n}\n";
  };
  const Lab lab(R"(check = [
  { id = "assert", points = 1, tests = "asserts.cpp" },
  { id = "return", points = 1, tests = "returns" },
  { id = "quit", points = 1, tests = "tests/quits.cpp" },
]
build.flags = ["-DNDEBUG"]
[[suite]]
framework = "main"
files = "tests"
)",
                with_reference({{"tests/asserts.cpp", file("assert(twice(2) == 4);")},
                                {"tests/returns.cpp", file("return twice(2) != 4;")},
                                {"tests/quits.cpp", file("quit();")}}));
  const auto result = lab.check(solution(wrong + "int main() {}\n"));
  EXPECT_EQ(result.at("score"), 0) << result.dump(1);
  EXPECT_EQ(text_of(result, "assert", "details"),
            "tests/asserts.cpp:4: assert(twice(2) == 4) failed");
  EXPECT_EQ(text_of(result, "return", "message"), "The test returns.cpp failed.");
  EXPECT_EQ(check_in(result, "quit").at("status"), "crashed");
}

TEST(Suites, ATestThatOutgrowsTheQuickBuildIsJudgedByAnOptimisedOne) {
  const Lab lab(R"(check = [{ id = "all", points = 1, tests = "*" }]
[[suite]]
framework = "main"
files = "t.cpp"
)",
                with_reference({{"t.cpp", R"(int main() {
#ifndef __OPTIMIZE__
  while (true) {}
#endif
}
)"}}));
  EXPECT_EQ(lab.check(solution(right)).at("score"), 1);
}

// It runs nothing, and succeeds, when it is given a name that it does not know.
const FileSet home_made = with_reference({{"t.cpp", R"(#include <cstdio>
#include <cstring>
#include "num.h"
int main(int, char** argv) {
  const auto is = [&](const char* word) { return std::strcmp(argv[1], word) == 0; };
  if (is("--list")) { std::puts("zero\ntwo"); }
  if (is("zero")) { std::puts(twice(0) == 0 ? "fine" : "not 0"); }
  if (is("two")) { std::puts(twice(2) == 4 ? "fine" : "not 4"); }
}
)"}});

const std::string home_made_keys =
    R"(check = [{ id = "all", points = 2, tests = "*", partial = true }]
[[suite]]
framework = "main"
files = "t.cpp"
list_args = ["--list"]
run_args = ["{test}"]
)";

TEST(Suites, AHomeMadeFrameworkRunsOneTestAtATime) {
  const auto result =
      Lab(home_made_keys + "passed_text = 'fine'\n", home_made).check(solution(wrong));
  EXPECT_EQ(result.at("score"), 1);
  EXPECT_EQ(text_of(result, "all", "details"), "not 4");
}

TEST(Suites, AFrameworkThatPassesAnEmptyFilterIsRefused) {
  const Lab lab(home_made_keys, home_made);
  EXPECT_TRUE(contains(lab.run("gradekit check lab/reference --assignment lab").err,
                       "t.cpp passes even a test that it does not have"));
}

TEST(Suites, SlipsInTheKeysAreNamed) {
  const auto refusal = [](const std::string& from, const std::string& to) {
    return Lab(replace_all(home_made_keys, from, to), home_made)
        .run("gradekit check lab/reference --assignment lab")
        .err;
  };
  EXPECT_TRUE(contains(refusal("\"main\"", "\"catch\""), "the framework must be"));
  EXPECT_TRUE(contains(refusal("{test}", "all"), "with {test} for its name"));
  EXPECT_TRUE(contains(refusal("partial = true", "weights.two = -1"), "cannot be negative"));
}

}  // namespace
}  // namespace gradekit
