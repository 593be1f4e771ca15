// Whose the memory is that a failed test leaves, through the real command.

#include <fmt/core.h>
#include <gtest/gtest.h>

#include "harness/tests/support/lab.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

// The function `get` is wrong for `wrong`, and leaks for `leaks`.
FileSet box(int wrong, int leaks, const std::string& folder = "") {
  return {
      {folder + "box.h", "int* make(int);\nint get(int*);\nvoid drop(int*);\n"},
      {folder + "box.cpp",
       fmt::format("int* make(int n) {{ return new int(n); }}\n"
                   "void drop(int* p) {{ delete p; }}\n"
                   "int get(int* p) {{\n"
                   "  for (int i = 0; i < 9 && *p == {}; ++i) {{ int* volatile q = new int; }}\n"
                   "  return *p == {} ? 0 : *p;\n}}\n",
                   leaks, wrong)}};
}

FileSet hanging_at(int n) {
  FileSet files = box(0, 0);
  files["box.cpp"] = replace_all(files["box.cpp"], "delete p;",
                                 fmt::format("while (*(volatile int*)p == {}) {{}} delete p;", n));
  return files;
}

Lab box_lab(const std::string& framework, FileSet tests, const std::string& keys = "") {
  const std::string files = '\'' + join(names_of(tests), "', '") + '\'';
  tests.merge(box(0, 0, "reference/"));
  return {fmt::format(
              "limits.program_cpu_seconds = 0.5\nsuite = [{{ framework = '{}', files = [{}]{} }}]\n"
              "check = [{{ id = 'all', points = 2, partial = true, tests = '*' }},\n"
              "         {{ id = 'memory', points = 4, memory_errors = true }}]\n",
              framework, files, keys),
          tests};
}

// A failure stops the test of 1, and not that of 2.
void expect_fair_to(const std::string& framework, const std::string& header,
                    const std::string& test, const std::string& stops, const std::string& goes_on) {
  const auto test_of = [&](int n, const std::string& macro) {
    return replace_all(test, "NAME", fmt::format("n{}", n)) +
           fmt::format(" {{ int* p = make({0}); {1}(get(p) == {0}); drop(p); }}\n", n, macro);
  };
  const Lab lab =
      box_lab(framework, {{"test.cpp", fmt::format("#include <{}>\n#include \"box.h\"\n", header) +
                                           test_of(1, stops) + test_of(2, goes_on)}});
  const auto stopped = lab.check(box(1, 0));
  EXPECT_EQ(stopped["score"], 5) << stopped;
  EXPECT_FALSE(contains(stopped.dump(), "leak")) << stopped;
  EXPECT_EQ(lab.check(box(1, 1))["score"], 1);
  const auto went_on = lab.check(box(2, 2));
  EXPECT_EQ(went_on["score"], 1) << went_on;
  EXPECT_EQ(check_in(went_on, "memory")["line"], 4) << went_on;
}

TEST(LeftByAFailedTest, IsALeakOnlyIfGoogleTestWentOn) {
  expect_fair_to("googletest", "gtest/gtest.h", "TEST(Box, NAME)", "ASSERT_TRUE", "EXPECT_TRUE");
}

TEST(LeftByAFailedTest, IsALeakOnlyIfDoctestWentOn) {
  expect_fair_to("doctest", "doctest/doctest.h", "TEST_CASE(\"NAME\")", "REQUIRE", "CHECK");
}

TEST(LeftByAFailedTest, IsALeakOnlyIfCatchWentOn) {
  expect_fair_to("catch2", "catch2/catch.hpp", "TEST_CASE(\"NAME\")", "REQUIRE", "CHECK");
}

TEST(LeftByAFailedTest, IsNoLeakAfterAnException) {
  const Lab lab = box_lab("doctest", {{"test.cpp", R"(#include <doctest/doctest.h>
#include "box.h"
TEST_CASE("one") { int* p = make(1); const int n = get(p); CHECK(n == 1); drop(p); }
TEST_CASE("two") { int* p = make(2); CHECK(get(p) == 2); drop(p); }
)"}});
  FileSet throws = box(1, 0);
  throws["box.cpp"] = replace_all(throws["box.cpp"], "? 0 :", "? throw 0 :");
  EXPECT_EQ(lab.check(throws)["score"], 5);
}

TEST(MemoryErrors, CostOnceBesideAMissingFunction) {
  const Lab lab = box_lab("doctest", {{"test.cpp", R"(#include <doctest/doctest.h>
#include "box.h"
TEST_CASE("one") { int n = 1; CHECK(get(&n) == 1); }
TEST_CASE("two") { drop(make(2)); }
)"}});
  const auto result = lab.check(
      {{"box.h", box(0, 0).at("box.h")},
       {"box.cpp", "int* make(int n) { return new int[n]; }\nvoid drop(int* p) { delete p; }\n"}});
  EXPECT_EQ(result["score"], 1) << result;
  EXPECT_FALSE(contains(check_in(result, "memory").dump(), "tests passed")) << result;
}

TEST(LeftByAFailedTest, CostsNothingIfAnotherMainPasses) {
  const auto test_of = [](int n) {
    return fmt::format(
        "#include \"box.h\"\n"
        "int main() {{ int* p = make({0}); if (get(p) != {0}) return 1; drop(p); }}\n",
        n);
  };
  const Lab two = box_lab("main", {{"one.cpp", test_of(1)}, {"two.cpp", test_of(2)}});
  EXPECT_EQ(two.check(box(1, 0))["score"], 5);
  EXPECT_EQ(two.check(box(1, 2))["score"], 1);
  // Nor does a hang in one file of tests cost the memory check.
  EXPECT_EQ(two.check(hanging_at(1))["score"], 5);
  const auto alone = box_lab("main", {{"one.cpp", test_of(1)}}).check(box(1, 1));
  EXPECT_EQ(alone["score"], 0);
  EXPECT_TRUE(contains(check_in(alone, "memory").dump(), "once some test passes")) << alone;
}

TEST(LeftByAFailedTest, IsToldApartWhereAllTestsShareARun) {
  const Lab lab = box_lab("main", {{"test.cpp", R"(#include <cstdio>
#include "box.h"
#define TEST(name, n) void name() { int* p = make(n); const bool good = get(p) == n; \
  std::printf("t:1:%s:%s\n", #name, good ? "PASS" : "FAIL"); std::fflush(stdout); if (good) drop(p); }
TEST(one, 1)
TEST(two, 2)
int main() { one(); two(); }
)"}},
                          ", results = 'unity'");
  EXPECT_EQ(lab.check(box(1, 0))["score"], 5);
  const auto leaky = lab.check(box(1, 2));
  EXPECT_EQ(leaky["score"], 1);
  EXPECT_EQ(check_in(leaky, "memory")["line"], 4) << leaky;

  const auto hung = lab.check(hanging_at(2));
  EXPECT_EQ(hung["score"], 1) << hung;
  EXPECT_FALSE(contains(hung.dump(), "in the test two")) << hung;
}

}  // namespace
}  // namespace gradekit
