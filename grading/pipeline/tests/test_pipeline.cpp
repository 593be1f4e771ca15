#include <gtest/gtest.h>

#include <random>

#include "grading/pipeline/pipeline.hpp"
#include "harness/tests/support/lab.hpp"
#include "harness/util/error.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

using Ids = std::vector<std::string>;

// A check passes if main.cpp has the word that it wants. Nothing is compiled.
class WordKind : public CheckKindBase<WordKind> {
public:
  bool claims(const Table& entry) const override { return entry.has("word"); }
  void load(const Table& entry, const RubricItem& item, const AssignmentFile& /*file*/) override {
    m_words[item.id] = entry.text("word");
  }
  // The reference's passes are cached under this, and no test should see another's.
  std::string digest() const override { return std::to_string(m_unique); }

  std::vector<Build> builds(const Workbench& submission, RubricItems /*items*/) const override {
    return {{contains(submission.files().at("main.cpp"), "typo") ? "It has a typo." : ""}};
  }

  std::vector<Outcome> run(const Workbench& submission, RubricItems items,
                           RunContext& /*context*/) const override {
    const std::string& text = submission.files().at("main.cpp");
    if (contains(text, "smoke")) {
      throw Error("the machine is on fire");
    }
    std::vector<Outcome> outcomes;
    for (const RubricItem& item : items) {
      m_ran->push_back(item.id);
      if (contains(text, "no tool for " + item.id)) {
        outcomes.push_back({item.id, CheckStatus::not_checked});
        continue;
      }
      const bool passed = contains(text, m_words.at(item.id));
      outcomes.push_back(
          {item.id, passed ? CheckStatus::passed : CheckStatus::failed, passed ? 1.0 : 0.0});
    }
    return outcomes;
  }

  void write_handout(HandoutWriter& /*handout*/,
                     const BuildEnvironment& /*environment*/) const override {}

  Ids take_ran() const { return std::exchange(*m_ran, {}); }

private:
  std::map<std::string, std::string> m_words;
  std::uint64_t m_unique = std::uint64_t{std::random_device()()} << 32 | std::random_device()();
  std::shared_ptr<Ids> m_ran = std::make_shared<Ids>();  ///< Its copies share it
};

const std::string rubric = R"(check = [
  { id = "a", points = 1, word = "apple" },
  { id = "b", points = 2, word = "berry", depends_on = "a" },
  { id = "c", points = 4, word = "cherry", extra_credit = true },
])";

Submission saying(const std::string& words) {
  return {{{"main.cpp", words}}};
}

struct Course {
  explicit Course(const std::string& reference = "apple berry cherry",
                  const std::string& toml = rubric)
      : lab(toml, {{"reference/main.cpp", reference}}) {}

  Result grade(const std::string& words, const Selection& selection = {}) const {
    return pipeline.grade(saying(words), selection).result;
  }

  Lab lab;
  std::shared_ptr<WordKind> kind = std::make_shared<WordKind>();
  Assignment assignment = load_assignment(lab.path() / "lab", Completeness::required, {kind});
  Pipeline pipeline{assignment, {.toolchain = {.name = "no compiler", .prefix = "/usr"}}};
};

TEST(Pipeline, ScoresByTheRubricWithExtraCreditApart) {
  const Result result = Course().grade("apple cherry");
  EXPECT_EQ(result.status, ResultStatus::graded);
  EXPECT_EQ(result.score, 1);
  EXPECT_EQ(result.max_score, 3);
  EXPECT_EQ(result.extra_credit, 4);
}

TEST(Pipeline, SkipsACheckWhosePrerequisiteFailedAloneAsAmongOthers) {
  const Course course;
  EXPECT_EQ(course.grade("berry").checks.at(1).status, CheckStatus::skipped);
  course.kind->take_ran();
  const Result alone = course.grade("berry", {.only = {"b"}});
  ASSERT_EQ(alone.checks.size(), 1U);
  EXPECT_EQ(alone.checks[0].status, CheckStatus::skipped);
  EXPECT_EQ(course.kind->take_ran(), (Ids{"a", "b"}));
}

TEST(Pipeline, RunsACheckWhosePrerequisiteCannotBeCheckedHere) {
  EXPECT_EQ(Course().grade("no tool for a, berry").checks.at(1).status, CheckStatus::passed);
}

TEST(Pipeline, RunsNothingOfASubmissionThatIsRefusedOrDoesNotBuild) {
  const Course course;
  EXPECT_EQ(course.grade("apple typo").status, ResultStatus::build_failed);
  EXPECT_EQ(course.pipeline.grade({.refusal = "It is empty."}).result.status,
            ResultStatus::refused);
  EXPECT_EQ(course.kind->take_ran(), Ids{});
}

TEST(Pipeline, ReusesOnlyAResultOfTheSameFilesAndChecks) {
  const Course course;
  const Result earlier = course.grade("apple");
  course.kind->take_ran();
  const Graded again = course.pipeline.grade(saying("apple"), {}, {earlier});
  EXPECT_TRUE(again.was_reused);
  EXPECT_EQ(again.result.score, 1);
  EXPECT_EQ(course.kind->take_ran(), Ids{});
  EXPECT_FALSE(course.pipeline.grade(saying("apple berry"), {}, {earlier}).was_reused);
  EXPECT_FALSE(Course().pipeline.grade(saying("apple"), {}, {earlier}).was_reused);
}

TEST(Pipeline, AFaultOfTheMachineIsNoGradeAndIsTriedAgain) {
  const Course course;
  const Result result = course.grade("apple smoke");
  EXPECT_EQ(result.status, ResultStatus::grader_error);
  EXPECT_EQ(result.message, "the machine is on fire");
  EXPECT_FALSE(course.pipeline.grade(saying("apple smoke"), {}, {result}).was_reused);
}

TEST(Pipeline, TakesNoPointsForACheckThatTheReferenceFails) {
  const Course course("apple cherry");
  EXPECT_EQ(course.grade("apple berry").score, 3);
  const Result result = course.grade("apple cherry");
  EXPECT_EQ(result.status, ResultStatus::grader_error);
  EXPECT_TRUE(contains(result.message, "the reference solution fails the check 'b'"));
  EXPECT_THROW(course.pipeline.require_reference_to_pass(), Error);
  EXPECT_EQ(Course("apple", "reference_must_pass = false\n" + rubric).grade("apple").status,
            ResultStatus::graded);
}

TEST(Pipeline, TheReferenceMustPassACheckWhosePrerequisiteItFails) {
  const Result result = Course("cherry").grade("apple cherry");
  EXPECT_EQ(result.status, ResultStatus::grader_error);
  EXPECT_TRUE(contains(result.message, "the reference solution fails the check 'b'"));
}

TEST(Pipeline, AsksTheReferenceOnceAndOnlyAboutFailures) {
  const Course course;
  course.grade("apple berry");
  EXPECT_EQ(course.kind->take_ran(), (Ids{"a", "b", "c", "c"}));
  course.grade("berry apple");
  EXPECT_EQ(course.kind->take_ran(), (Ids{"a", "b", "c"}));
}

TEST(Pipeline, TheReferenceGoesThroughIntake) {
  const Course course("#include \"sys\\types.h\"\n");
  EXPECT_EQ(course.pipeline.reference()->files().at("main.cpp"), "#include \"sys/types.h\"\n");
}

}  // namespace
}  // namespace gradekit
