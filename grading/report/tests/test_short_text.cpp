#include <fmt/core.h>
#include <gtest/gtest.h>

#include "grading/report/problems.hpp"
#include "grading/report/tests/samples.hpp"
#include "grading/report/text.hpp"
#include "grading/result/audience.hpp"
#include "grading/result/scoring.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

// Three parts of ten checks, each of which fails in its own way.
Result many_failures() {
  Result result{.title = "T", .max_score = 30};
  for (int i = 0; i < 30; ++i) {
    result.checks.push_back({.id = fmt::format("part{}.check{}", i / 10, i),
                             .status = CheckStatus::failed,
                             .max_score = 1,
                             .finding = {fmt::format("Message {}.", i), "f()", "1\n2", "3", "4"}});
  }
  return result;
}

TEST(ShortText, IsTheWholeReportWhereThatFits) {
  EXPECT_EQ(short_text_report(mixed_result()), text_report(mixed_result()));
}

TEST(ShortText, TellsOfALoneFailureOnce) {
  Result result{.title = "T",
                .max_score = 2,
                .checks = {{.id = "a",
                            .status = CheckStatus::failed,
                            .max_score = 2,
                            .finding = {"Wrong."},
                            .replay = "./check --only a"}}};
  const std::string text = "T: 0 / 2\n\nFAILED a (0 / 2)\n  Wrong.\n";
  EXPECT_EQ(short_text_report(result), text);
  EXPECT_EQ(text_report(result), text + "  Replay:   ./check --only a\n");
  // A handout's inspection knows a hidden check's report by its row.
  result.checks[0].hidden = true;
  EXPECT_TRUE(contains(short_text_report(result), "\n  FAIL  a  0 / 2\n"));
}

TEST(ShortText, TellsOfTheFirstFailuresAndNamesTheRest) {
  const std::string text = short_text_report(many_failures());
  EXPECT_LE(split_lines(text).size(), 60U);
  EXPECT_TRUE(contains(text, "Message 3.") && !contains(text, "Message 4.")) << text;
  EXPECT_TRUE(contains(text, "Also failing: part0.check4, part0.check5,"));
  EXPECT_TRUE(contains(text, " and 14 more\n"));
  EXPECT_TRUE(contains(text, "--verbose"));
  EXPECT_TRUE(contains(text_report(many_failures()), "Message 29."));
}

TEST(ShortText, GivesAPartThatIsNotStartedOneLine) {
  Result result = many_failures();
  for (CheckResult& check : result.checks) {
    check.not_started = check.id != "part1.check15";
  }
  const std::string text = short_text_report(result);
  EXPECT_TRUE(contains(text, "part0  0 / 10  0 of 10 passed (not started)\n")) << text;
  EXPECT_TRUE(contains(text, "part1  0 / 10  0 of 10 passed\n"));
  EXPECT_TRUE(contains(text, "Message 15.") && !contains(text, "Message 0."));
  EXPECT_TRUE(contains(text, "still as in the stub: part1.check10,"));
  EXPECT_FALSE(contains(text, "part0.") || contains(text, "part2."));
}

TEST(ShortText, CutsHugeInputs) {
  Result result = mixed_result();
  std::string& input = result.checks[1].finding.counterexample;
  input = std::string(5000, 'x');
  for (int line = 2; line <= 100; ++line) {
    input += fmt::format("\nline {}", line);
  }
  const std::string text = short_text_report(result);
  for (const char* part : {"x[... 4700 bytes left out ...]x", "line 7\n", "[... 86 lines left out",
                           "line 94\n", "line 100\n", "--verbose"}) {
    EXPECT_TRUE(contains(text, part)) << part << " in " << text;
  }
  EXPECT_TRUE(contains(text_report(result), "line 50\n"));
}

TEST(Text, StartsALineWithEachPlaceAndShowsItsCode) {
  EXPECT_TRUE(contains(text_report(with_sources(mixed_result())),
                       "\nsrc/Stack.cpp:12: return m_values[m_values.size() - 1];\n"));
}

TEST(Text, PutsAWarningBesideTheFailureOfItsFunction) {
  Result result = for_audience(with_sources(mixed_result()), Audience::student);
  result.warnings.push_back({{"Stack.cpp", 12}, "in pop"});
  const Problems problems = problems_of(result);
  ASSERT_EQ(problems.explained.size(), 2U);
  EXPECT_EQ(problems.explained[0].warnings.at(0).location.line, 6);
  EXPECT_EQ(problems.explained[1].warnings.at(0).message, "in pop");
  EXPECT_TRUE(contains(text_report(result),
                       "may explain it:\nsrc/Stack.cpp:6: an assignment is used as a condition\n"
                       "    | if (m_size = 0) {\n"));
  EXPECT_TRUE(contains(text_report(with_sources(perfect_result())), "Compiler warnings\nsrc/"));
}

TEST(Outline, PutsAKnownLineOrMistakeBeforeWhatMaySufferFromIt) {
  Result result = many_failures();
  result.checks[7].mistake = "named";
  result.checks[5].status = CheckStatus::crashed;
  result.checks[5].finding.location = {"a.cpp", 1};
  const std::vector<Problem> order = problems_of(result).explained;
  EXPECT_EQ(order[0].first->id, "part0.check5");
  EXPECT_EQ(order[1].first->id, "part0.check7");
  EXPECT_EQ(order[2].first->id, "part0.check0");
}

TEST(ShortText, ListsWhatMayOnlyFollowUnderItsCause) {
  Result result = many_failures();
  result.checks.resize(2);
  result.checks[0].follows = result.checks[1].id;
  result.checks[0].hint = "HINT";
  const std::string text = short_text_report(result);
  EXPECT_TRUE(
      contains(text, "1 more check may fail only because of this, so mend it first: part0."));
  EXPECT_FALSE(contains(text, "Message 0."));
  const std::string whole = text_report(result);
  EXPECT_LT(whole.find("Message 1."), whole.find("only because part0.check1 does.\n  Message 0."));
  EXPECT_TRUE(contains(whole, "Message 0.") && !contains(whole, "HINT"));
}

TEST(Hint, StandsOnlyUnderAWrongAnswer) {
  for (const CheckStatus status :
       {CheckStatus::failed, CheckStatus::crashed, CheckStatus::timed_out}) {
    Result result{.checks = {{.id = "a", .status = status, .finding = {.advice = "ADVICE"}}}};
    apply_rubric(result, {.checks = {{.id = "a", .hint = "HINT", .points = 1}}});
    EXPECT_EQ(contains(text_report(result), "HINT"), status == CheckStatus::failed);
    EXPECT_TRUE(contains(text_report(result), "Advice:   ADVICE"));
  }
}

}  // namespace
}  // namespace gradekit
