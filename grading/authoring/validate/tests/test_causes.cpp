#include <gtest/gtest.h>

#include "grading/known_mistakes/causes.hpp"
#include "grading/known_mistakes/recognition.hpp"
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

TEST(NotStarted, IsWhatIsMissingOrAnswersAsTheStubDoes) {
  const Signatures known{.stub = {{"ply.all", "0"}, {"ply.three", "0"}}};
  const std::vector<Outcome> outcomes = outcomes_with({{"ply.all", "0"}, {"ply.three", "1"}});
  EXPECT_TRUE(is_not_started(known, outcomes[0]));
  EXPECT_FALSE(is_not_started(known, outcomes[1]));
  EXPECT_TRUE(is_not_started(known, {.id = "main", .missing = true}));
}

}  // namespace
}  // namespace gradekit
