#include <gtest/gtest.h>

#include "harness/checks/unit/framework.hpp"
#include "harness/checks/unit/test_plan.hpp"
#include "harness/checks/unit/unbuildable.hpp"

namespace gradekit {
namespace {

TEST(Frameworks, FilterOfDoctestHasNothingThatItWouldUnescape) {
  const Framework doctest{.name = "doctest"};
  EXPECT_EQ(doctest.traits().filter(R"(one \\ two, x)"), "--test-case=one ?? two? x");
}

TEST(Patterns, SelectByFullNameWrittenNameOrFile) {
  const TestFile file{"t/a.cpp"};
  EXPECT_TRUE(selects("Sizes.Counts", "Few/Sizes.Counts/2", file));
  EXPECT_TRUE(selects("Few/*/2", "Few/Sizes.Counts/2", file));
  EXPECT_TRUE(selects("Typed.*", "My/Typed/0.Keeps", file));
  EXPECT_TRUE(selects("a.cpp", "A.B", file));
  EXPECT_FALSE(selects("a.*", "A.B", file));
  EXPECT_FALSE(selects("Sizes.Count", "Sizes.Counts", file));
}

TEST(Patterns, SelectByTagsAndTakeBracketsAsTheyAre) {
  const TestFile file{
      .name = "a.cpp", .framework = {"catch2"}, .tags = {{"a/b[0]", "[X][part=1]"}}};
  EXPECT_TRUE(selects("[part=1][x]", "a/b[0]", file));
  EXPECT_FALSE(selects("[part=1][y]", "a/b[0]", file));
  EXPECT_TRUE(selects("*b[0]", "a/b[0]", file));
  EXPECT_FALSE(selects("a", "a/b[0]", file));
}

TEST(Patterns, SelectEveryTypeOfATemplateAndNoTestThatIsOnlyNamedAlike) {
  const TestFile file{
      .name = "a.cpp",
      .framework = {"catch2"},
      .files = {
          {"a.cpp", R"(TEMPLATE_TEST_CASE("sums", "", int) {} TEST_CASE("sums - none") {})"}}};
  EXPECT_TRUE(selects("sums", "sums - int", file));
  EXPECT_TRUE(selects("sums", "sums<pair<int, int>>", file));
  EXPECT_FALSE(selects("sums", "sums - none", file));
}

TEST(Patterns, TellTestsOfOneNameApart) {
  const std::vector<TestFile> files = {
      {.name = "a.cpp", .framework = {"doctest"}, .tests = {"big", "big #2", "issue #2"}},
      {.name = "b.cpp", .framework = {"doctest"}, .tests = {"big"}}};
  EXPECT_FALSE(selects("issue", "issue #2", files[0]));
  std::vector<UnitCheck> checks = {
      {.patterns = {"big", "issue*"}, .weights = {{"*", 5}, {"b.cpp::big", 3}, {"big", 2}}}};
  assign_tests(files, checks);
  std::vector<double> weights;
  for (const UnitCheck::Test& test : checks[0].tests) {
    weights.push_back(test.weight);
  }
  EXPECT_EQ(weights, (std::vector<double>{2, 2, 5, 3}));
}

TEST(Unbuildable, EmptiesJustTheFunctionsAtFault) {
  const std::string name = std::string(test_folder) + "a.cpp";
  TestSuite suite{.files = {{name, R"source(#define OPEN ) {
namespace { struct Fixture : Base {
  void SetUp() override { first("}"); }
  Missing member;
}; }
TEST(A, B) {  // }
#define LATER '}'
  [&]() { second(R"(})"); }();
}
TEST(A, C) { fine(); }
)source"}}};
  std::vector<Diagnostic> causes;
  const auto set_aside = [&](int line) {
    return set_aside_unbuildable(suite, {{{}, {{"student.h", 10}, {name, line}}}}, causes);
  };
  EXPECT_FALSE(set_aside(4));
  EXPECT_TRUE(set_aside(8));
  EXPECT_TRUE(set_aside(3));
  EXPECT_EQ(causes.size(), 2);
  EXPECT_TRUE(suite.files[name].ends_with(R"(#line 1
#define OPEN ) {
namespace { struct Fixture : Base {
  void SetUp() override {gradekit_not_built(1);}
  Missing member;
}; }
TEST(A, B) {gradekit_not_built(0);
#define LATER '}'

}
TEST(A, C) { fine(); }
)")) << suite.files[name];
}

}  // namespace
}  // namespace gradekit
