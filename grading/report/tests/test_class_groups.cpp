#include <gtest/gtest.h>

#include "grading/report/failure_groups.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

using Places = std::vector<std::size_t>;

CheckSummary wrong(const std::string& id, const std::string& answer) {
  return {.id = id,
          .status = CheckStatus::failed,
          .symptom = answer,
          .finding = {.message = "Wrong.", .expected = "right", .actual = answer}};
}

std::vector<StudentSummary> class_of(const std::vector<std::vector<CheckSummary>>& checks) {
  std::vector<StudentSummary> students;
  for (const std::vector<CheckSummary>& own : checks) {
    students.push_back({.sender = {"s" + std::to_string(students.size())}, .checks = own});
  }
  return students;
}

TEST(FailureGroups, GoByEqualAnswersAndNotByEqualChecks) {
  const auto students = class_of({{wrong("a", "1"), wrong("b", "x")},
                                  {wrong("a", "2")},
                                  {wrong("a", "1"), wrong("b", "x")},
                                  {wrong("a", "2")},
                                  {wrong("a", "2"), wrong("b", "")},
                                  {wrong("a", "3"), wrong("b", "")}});
  const std::vector<FailureGroup> groups = failure_groups(students);
  ASSERT_EQ(groups.size(), 2U);
  EXPECT_EQ(groups[0].students, (Places{1, 3, 4}));
  EXPECT_EQ(groups[0].example->finding.actual, "2");
  EXPECT_EQ(groups[1].students, (Places{0, 2}));
  EXPECT_EQ(join(groups[1].checks, " "), "a b");
  EXPECT_TRUE(contains(class_page({"T", students}), "<dt>Actual</dt><dd><pre tabindex=\"0\">\n2<"));
}

TEST(FailureGroups, KeepCrashesApartFromWrongAnswers) {
  CheckSummary crash = wrong("a", "1");
  crash.status = CheckStatus::crashed;
  const auto students = class_of({{crash}, {wrong("a", "1")}, {crash}});
  ASSERT_EQ(failure_groups(students).size(), 1U);
  EXPECT_EQ(failure_groups(students)[0].students, (Places{0, 2}));
}

TEST(FailureGroups, TakeANamedMistakesWordsForAllThatFollowsFromIt) {
  CheckSummary named = wrong("b", "x");
  named.mistake = "Off by one";
  const auto students = class_of({{wrong("a", "1"), named}, {wrong("a", "1"), named}});
  const std::vector<FailureGroup> groups = failure_groups(students);
  ASSERT_EQ(groups.size(), 1U);
  EXPECT_EQ(groups[0].heading, "Off by one");
}

TEST(FailureGroups, SayWhereOnlyWhiteSpaceIsWrong) {
  CheckSummary spaced = wrong("a", "r ight");
  spaced.finding.mismatch.kind = OutputMismatch::Kind::white_space;
  const auto students = class_of({{spaced}, {wrong("a", "1")}});
  const std::vector<FailureGroup> groups = failure_groups(students);
  ASSERT_EQ(groups.size(), 1U);
  EXPECT_EQ(groups[0].heading, "a: differs from the expected output only in white space.");
}

TEST(ClassPage, ListsEachReasonForAPersonOnce) {
  const CheckResult a{.id = "a", .needs_person = "It reads the clock."};
  const CheckResult b{.id = "b", .needs_person = a.needs_person};
  const Result result{.checks = {a, b}, .sender = {"s0"}};
  EXPECT_TRUE(contains(class_page({"T", {summarize(result, "")}, asked_by_checks(result)}),
                       "s0 <span class=\"quiet\">It reads the clock. (a, b)"));
}

}  // namespace
}  // namespace gradekit
