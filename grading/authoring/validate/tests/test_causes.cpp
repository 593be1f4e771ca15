#include <gtest/gtest.h>

#include "grading/known_mistakes/causes.hpp"
#include "grading/known_mistakes/recognition.hpp"
#include "harness/tests/support/lab.hpp"
#include "harness/util/error.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

using ById = std::map<std::string, std::string>;

const Rubric two_groups{
    .checks = {
        {"ply.all"}, {"ply.three"}, {"ply.four"}, {.id = "ply.any", .hidden = true}, {"main"}}};

std::vector<Outcome> outcomes_with(const ById& symptoms) {
  std::vector<Outcome> outcomes;
  for (const RubricItem& check : two_groups.checks) {
    const bool fails = symptoms.contains(check.id);
    outcomes.push_back({.id = check.id,
                        .status = fails ? CheckStatus::failed : CheckStatus::passed,
                        .symptom = fails ? symptoms.at(check.id) : ""});
  }
  return outcomes;
}

BuildsOn table(const std::string& entries) {
  return read_builds_on(Table::parse("[builds_on]\n" + entries, "mistakes.toml"), two_groups);
}

Signatures signatures() {
  return {.seed = 1,
          .mistakes = {{"three", "3 is short", {{"ply.three", "2"}}, {"ply.three", "ply.all"}},
                       {"four", "4 is short", {{"ply.four", "3"}}, {"ply.four", "ply.all"}}},
          .builds_on = table(R"("ply.four" = ["ply.three"]
                                "ply.all" = ["ply.four"]
                                main = ["ply"])")};
}

ById names(const Signatures& known, const ById& symptoms) {
  return name_mistakes(known, two_groups.checks, outcomes_with(symptoms), 1,
                       [](const auto&, std::uint64_t) { return std::vector<Outcome>(); });
}

ById causes(const ById& symptoms) {
  return find_causes(signatures(), two_groups.checks, outcomes_with(symptoms),
                     names(signatures(), symptoms));
}

TEST(Causes, AFunctionThatOnlySuffersIsNotBlamed) {
  const ById both = {{"ply.three", "2"}, {"ply.four", "3"}, {"ply.all", "?"}};
  EXPECT_EQ(names(signatures(), both), (ById{{"ply.three", "3 is short"}}));
  EXPECT_EQ(causes(both), (ById{{"ply.four", "ply.three"}, {"ply.all", "ply.three"}}));
  EXPECT_EQ(names(signatures(), {{"ply.four", "3"}}), (ById{{"ply.four", "4 is short"}}));
  Signatures without_table = signatures();
  without_table.builds_on.clear();
  EXPECT_EQ(names(without_table, both), (ById{{"ply.three", "3 is short"}}));
}

TEST(Causes, ReachThroughChecksThatPass) {
  EXPECT_EQ(causes({{"ply.all", "?"}, {"ply.three", "?"}, {"main", "?"}}),
            (ById{{"ply.all", "ply.three"}, {"main", "ply.three"}}));
}

TEST(Causes, AreNeverHidden) {
  EXPECT_EQ(causes({{"ply.any", "?"}, {"main", "?"}}), ById());
}

TEST(Causes, AreNoneInACircle) {
  const Signatures circle{.builds_on = table("main = ['ply.all']\n'ply.all' = ['main']")};
  EXPECT_EQ(
      find_causes(circle, two_groups.checks, outcomes_with({{"main", "?"}, {"ply.all", "?"}}), {}),
      ById());
}

TEST(BuildsOnTable, LetsAGroupBuildOnSomeOfItsOwnChecks) {
  const std::vector<std::string> bases = {"ply.four", "ply.three"};
  EXPECT_EQ(table("ply = ['ply.three', 'ply.four']"),
            (BuildsOn{{"ply.all", bases}, {"ply.any", bases}}));
}

TEST(BuildsOnTable, SuggestsTheCheckThatWasMeant) {
  try {
    table("main = ['three']");
    FAIL() << "accepted";
  } catch (const Error& error) {
    EXPECT_TRUE(contains(error.what(), "there is no check 'three'; did you mean 'ply.three'?"));
  }
}

TEST(NotStarted, IsNotSaidOfFinishedWorkThatFailsTheStubsAssert) {
  const auto solution = [](const std::string& one, const std::string& two) {
    return "int one(void) { return " + one + "; }\nint two(void) { return " + two + "; }\n";
  };
  const Lab lab(R"(stub = 'stub'
build.standard = 'c17'
suite = [{ files = 'test.c', framework = 'main' }]
check = [{ id = 'unit', points = 2, tests = '*' }])",
                {{"reference/num.c", solution("1", "2")},
                 {"stub/num.c", solution("0", "0")},
                 {"test.c", R"(#include <assert.h>
int one(void), two(void);
int main(void) {
  assert(one() == 1);
  assert(two() == 2);
}
)"}});
  const ShellResult made = lab.run("gradekit validate lab && gradekit handout lab --out handout");
  for (const auto& [code, is_stubs] :
       {std::pair{solution("0", "2"), true}, {solution("-1", "0"), false}}) {
    EXPECT_EQ(check_in(lab.check({{"num.c", code}}), "unit").contains("not_started"), is_stubs)
        << code << made.err;
    write_file(lab.path() / "handout/num.c", code);
    EXPECT_EQ(contains(lab.run("handout/check handout").out, "not started"), is_stubs) << code;
  }
}

TEST(NotStarted, IsWhatIsMissingOrHasTheStubsCodeAndAnswers) {
  const std::string total = "int total(void) { return 0; }\n";
  const auto stub = digests_of_functions({{"a.c", "int largest(void) { return 0; }\n" + total}});
  const Signatures known{.stub = {{"ply.all", "0"}, {"ply.three", "0"}}, .placeholders = stub};
  std::vector<Outcome> outcomes = outcomes_with({{"ply.all", "0"}, {"ply.three", "1"}});
  EXPECT_TRUE(is_not_started(known, outcomes[0], stub));
  EXPECT_FALSE(is_not_started(known, outcomes[1], stub));
  EXPECT_TRUE(is_not_started(known, {.id = "main", .missing = true}, {}));

  const auto half = digests_of_functions(
      {{"src/a.c",
        "int largest(void) { return 1; }\nint total(void) {\r\n return 0; /* next */ }"}});
  const auto with = [&](const Finding& finding) {
    outcomes[0].finding = finding;
    return is_not_started(known, outcomes[0], half);
  };
  const std::string both = "assert(largest() == 9);\nassert(total() == 9);";
  EXPECT_FALSE(with({.message = "largest() == 9 is false.", .call = both}));
  EXPECT_TRUE(with({.message = "total() == 9 is false.", .call = both}));
  EXPECT_FALSE(with({.message = "x == 9 is false.", .call = both}));
  EXPECT_TRUE(with({.message = "x == 9 is false.", .call = "int x = total();"}));
  EXPECT_FALSE(with({.message = "The total is wrong.", .call = "gcc total.c"}));
  outcomes[0].missing = true;
  EXPECT_FALSE(with({.details = "too few arguments to function 'largest'"}));
  EXPECT_TRUE(with({.details = "'mean' is undefined\n  mean() <= largest()"}));
}

}  // namespace
}  // namespace gradekit
