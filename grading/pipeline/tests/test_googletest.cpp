#include <gtest/gtest.h>

#include "grading/pipeline/pipeline.hpp"
#include "harness/tests/support/shell.hpp"
#include "harness/util/error.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

using Shares = std::vector<double>;

fs::path course_folder() {
  return source_folder() / "grading/tests/data/queue";
}

const Assignment& course() {
  static const Assignment assignment = load_assignment(course_folder());
  return assignment;
}

FileSet edited(const std::string& file, const std::string& from, const std::string& to) {
  FileSet files = solution_files(course(), course().reference);
  EXPECT_TRUE(contains(files.at(file), from)) << from;
  files[file] = replace_all(files[file], from, to);
  return files;
}

std::vector<Outcome> examine(const FileSet& files) {
  static const Pipeline pipeline(course(), {});
  const Examination examination = pipeline.examine({files});
  EXPECT_EQ(examination.build.failure, "");
  return examination.outcomes;
}

Shares shares_of(const std::vector<Outcome>& outcomes) {
  Shares shares;
  for (const Outcome& outcome : outcomes) {
    shares.push_back(outcome.share);
  }
  return shares;
}

TEST(GoogleTest, ACorrectSolutionPassesWithItsOwnTestsBesideIt) {
  FileSet files = solution_files(course(), course().reference);
  files["my_test.cpp"] = "#include <gtest/gtest.h>\nTEST(Queue, ReadsAFile) { FAIL(); }\n";
  for (const Outcome& outcome : examine(files)) {
    EXPECT_EQ(outcome.share, 1) << outcome.finding.message << outcome.finding.details;
  }
}

TEST(GoogleTest, ACrashCostsOneTestAndIsLocated) {
  const auto outcomes =
      examine(edited("src/queue.cpp", "return m_end -", "return m_values[m_end * 20] + m_end -"));
  EXPECT_EQ(shares_of(outcomes), (Shares{0.75, 1, 1, 1, 1}));
  EXPECT_EQ(outcomes.at(0).status, CheckStatus::crashed);
  EXPECT_EQ(outcomes.at(0).finding.location.file, "src/queue.cpp");
  EXPECT_EQ(outcomes.at(0).finding.location.line, 19);
}

TEST(GoogleTest, AnEarlyExitIsNoPass) {
  const auto outcomes =
      examine(edited("src/queue.cpp", "assert(m_first < m_end);", "std::exit(0);"));
  EXPECT_EQ(shares_of(outcomes), (Shares{0.75, 0, 0, 1, 1}));
  EXPECT_EQ(outcomes.at(2).finding.message,
            "Your code called exit(0) before the test Property.ResultIsIgnored was over.");
}

TEST(GoogleTest, FalsifiedPropertiesAndUnmetMocksFail) {
  const auto outcomes =
      examine(edited("src/queue.cpp", "value;\n  if (listener != nullptr)",
                     "std::abs(value / 2) * 2 + 1;\n  if (listener != listener)"));
  EXPECT_EQ(shares_of(outcomes), (Shares{1, 1, 0, 2.0 / 3, 0}));
  EXPECT_TRUE(outcomes.at(2).finding.details.starts_with("Falsifiable after"));
  EXPECT_TRUE(outcomes.at(4).finding.details.starts_with("tests/secret_test.cpp:8: Expected"));
}

TEST(GoogleTest, AnUndefinedFunctionCostsTheTestsThatCallIt) {
  const auto outcomes = examine(
      edited("src/queue.cpp", "int Queue::size() const {\n  return m_end - m_first;\n}", ""));
  EXPECT_EQ(shares_of(outcomes), (Shares{0.25, 1, 1, 2.0 / 3, 1}));
}

TEST(GoogleTest, AnUndeclaredMethodCostsTheTestsThatCallIt) {
  FileSet files = edited("src/queue.h", "int size()", "int length()");
  files["src/queue.cpp"] = replace_all(files["src/queue.cpp"], "::size()", "::length()");
  const auto outcomes = examine(files);
  EXPECT_EQ(shares_of(outcomes), (Shares{0.25, 1, 1, 2.0 / 3, 1}));
  const Finding& finding = outcomes.at(3).finding;
  EXPECT_TRUE(finding.message.starts_with("The test Queue.ReadsAFile does not build"));
  EXPECT_TRUE(finding.details.starts_with("tests/queue_test.cpp:56: ")) << finding.details;
}

TEST(GoogleTest, AHeaderThatNoTestCompilesWithIsAFailedBuild) {
  const Pipeline pipeline(course(), {});
  const FileSet files = {{"src/queue.h", "class Queue {\n  int size\n};\n"}};
  for (const Build& build : {pipeline.build({files}), pipeline.examine({files}).build}) {
    ASSERT_FALSE(build.diagnostics.empty());
    EXPECT_EQ(build.diagnostics[0].location.file, "src/queue.h");
    EXPECT_EQ(build.diagnostics[0].location.line, 2);
  }
}

TEST(GoogleTest, AFileThatDoesNotCompileCostsItsOwnChecksAndStaysHidden) {
  const TempFolder folder;
  write_folder(folder.path(), edited("src/queue.h", "int peek()", "int look()"));
  const std::string check = "gradekit check . --assignment " + quote(course_folder());
  const std::string instructors = shell(check, folder.path()).out;
  EXPECT_TRUE(instructors.starts_with("queue: 9 / 10\n")) << instructors;
  EXPECT_TRUE(contains(instructors, "tests/secret_test.cpp:8: ")) << instructors;
  EXPECT_TRUE(contains(instructors, "confidential"));
  const std::string students =
      shell(check + " --audience student --format json", folder.path()).out;
  EXPECT_TRUE(contains(students, "secret.peek"));
  EXPECT_FALSE(contains(students, "confidential") || contains(students, "secret_test"));
}

TEST(GoogleTest, SlipsInTheRubricAreTheInstructors) {
  const auto refusal = [](const std::string& from, const std::string& to) {
    const TempFolder folder;
    FileSet files = read_folder(course_folder());
    files["assignment.toml"] = replace_all(files["assignment.toml"], from, to);
    write_folder(folder.path(), files);
    try {
      const Assignment assignment = load_assignment(folder.path());
      const Pipeline pipeline(assignment, {});
    } catch (const Error& error) {
      return replace_all(error.what(), folder.path().string() + '/', "");
    }
    return std::string("accepted");
  };
  EXPECT_EQ(refusal(R"("Property.*")", R"("Secret.*")"),
            "assignment.toml:32: 'Secret.*' selects no test: Secret.Peek is in a hidden file, and "
            "this check is public");
  EXPECT_EQ(refusal(R"("queue_test.cpp")", R"(["Queue.Reads*", "Queue.Tells*"])"),
            "no [[check]] selects Queue.PrintsNothing (tests/queue_test.cpp). Add each to the "
            "'tests' of a check, or to 'ungraded' in its [[googletest]]");
}

}  // namespace
}  // namespace gradekit
