#include <fmt/core.h>
#include <gtest/gtest.h>

#include "grading/result/json.hpp"
#include "grading/tests/labelled_class.hpp"
#include "harness/tests/support/shell.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

class CheckCommand : public testing::Test {
protected:
  CheckCommand() {
    write_folder(at("stack"), read_folder(stack_assignment()));
    write_class(m_class, at("class"));
  }

  fs::path at(const std::string& name) const { return m_folder.path() / name; }

  void edit(const std::string& file, const std::string& from, const std::string& to) const {
    const std::string text = read_file(at(file));
    ASSERT_TRUE(contains(text, from)) << from;
    write_file(at(file), replace_all(text, from, to));
  }

  ShellResult check(const std::string& arguments) const {
    return shell("gradekit check --assignment stack " + arguments, at(""));
  }

  Result result_of(const std::string& arguments) const {
    const ShellResult run = check(arguments + " --format json");
    return result_from_json(run.out, run.err);
  }

  TempFolder m_folder;
  std::vector<LabelledSubmission> m_class = read_labelled_class("styles.toml");
};

TEST_F(CheckCommand, GradesEveryStyleAsLabelled) {
  const ShellResult run = shell("gradekit grade stack class --out out", at(""));
  ASSERT_EQ(run.code, 0) << run.err;
  for (const LabelledSubmission& submission : m_class) {
    expect_as_labelled(submission, at("out"));
  }
}

TEST_F(CheckCommand, GivesEachCheckThatHangsItsFullTime) {
  edit("stack/assignment.toml", "[limits]", "[limits]\nhang_seconds = 0.1\ntotal_seconds = 0.1");
  edit("class/reference/Stack.cpp", "m_values.push_back(value);",
       "for (volatile int i = 0; i < 1;) {}");
  int hangs = 0;
  for (const CheckResult& one : result_of("class/reference").checks) {
    hangs += one.status == CheckStatus::timed_out ? 1 : 0;
    EXPECT_EQ(one.needs_person, "") << one.id;
  }
  EXPECT_GE(hangs, 3);
}

TEST_F(CheckCommand, ExitsByTheContract) {
  EXPECT_EQ(check("class/reference").code, 0);
  EXPECT_EQ(check("class/wrong-sum").code, 1);
  EXPECT_EQ(check("class/wrong-sum --only stack").code, 0);
  EXPECT_EQ(check("class/syntax-error").code, 1);
  EXPECT_EQ(check("class/nobody").code, 2);
  EXPECT_EQ(check("class/reference --only stack.oder").code, 2);
  EXPECT_EQ(check("class/reference --seed many").code, 2);
  EXPECT_EQ(check("class/reference --compiler no-such-compiler").code, 2);
}

TEST_F(CheckCommand, ReplaysAFailureAlone) {
  const CheckResult failed = result_of("class/wrong-sum --seed 7").checks.at(5);
  ASSERT_EQ(failed.replay,
            "gradekit check class/wrong-sum --assignment stack --only sum.any --seed 7");
  const Result again =
      result_from_json(shell(failed.replay + " --format json", at("")).out, "replay");
  ASSERT_EQ(again.checks.size(), 1U);
  EXPECT_EQ(again.checks[0].finding.call, "std::vector<int> values = {500};\nsum(values);");
  EXPECT_EQ(again.checks[0].finding.call, failed.finding.call);
}

TEST_F(CheckCommand, NoticesEachKindOfChangeDespiteTheCache) {
  EXPECT_EQ(result_of("class/reference").score, 8);
  edit("stack/assignment.toml", "\"sum.any\"\npoints = 1", "\"sum.any\"\npoints = 3");
  EXPECT_EQ(result_of("class/reference").score, 10);
  edit("class/reference/Stack.hpp", "public:\n  int capacity() const override;",
       "  int capacity() const override;\npublic:");
  EXPECT_EQ(result_of("class/reference").score, 9);
  edit("stack/reference/Stack.cpp", "int total = 0;", "int total = 1;");
  EXPECT_EQ(result_of("class/reference").score, 6);
}

TEST_F(CheckCommand, RefusesARubricThatDoesNotMatchTheChecks) {
  edit("stack/assignment.toml", "\"stack.order\"", "\"stack.ordr\"");
  const ShellResult misspelt = check("class/reference");
  EXPECT_EQ(misspelt.code, 2);
  EXPECT_TRUE(contains(misspelt.err, "assignment.toml:")) << misspelt.err;
  EXPECT_TRUE(
      misspelt.err.ends_with(": the rubric entry 'stack.ordr' has no check: no source "
                             "defines TEST(stack, ordr); did you mean 'stack.order'?\n"));
  edit("stack/assignment.toml", "[[check]]\nid = \"stack.ordr\"\npoints = 1\n", "");
  EXPECT_TRUE(contains(check("class/reference").err,
                       "checks.cpp:15: the check 'stack.order' has no rubric entry"));
}

TEST_F(CheckCommand, SkipsWhatDependsOnAFailure) {
  edit("stack/assignment.toml", "\"program.reverses\"",
       "\"program.reverses\"\ndepends_on = [\"sum.any\"]");
  const Result result = result_of("class/wrong-sum --only program");
  ASSERT_EQ(result.checks.size(), 1U);
  EXPECT_EQ(result.checks[0].status, CheckStatus::skipped);
  EXPECT_EQ(result.score, 0);
}

TEST_F(CheckCommand, EnforcesWhatTheAssignmentForbids) {
  edit("stack/assignment.toml", "[limits]",
       "[build]\nforbidden_headers = [\"map\"]\nforbidden_symbols = [\"std::sort\", "
       "\"std::copy\"]\n[limits]");
  // The library's vector calls std::copy, which is not the student's doing.
  EXPECT_EQ(check("class/reference").code, 0);
  edit(
      "class/reference/Stack.cpp", "int sum(",
      "#include <map>\n#include <algorithm>\nvoid tidy(int* p) { std::sort(p, p + 2); }\nint sum(");
  const Result result = result_of("class/reference");
  ASSERT_EQ(result.diagnostics.size(), 2U);
  EXPECT_EQ(result.diagnostics[0].message, "this assignment forbids <map>");
  EXPECT_EQ(result.diagnostics[1].message, "this assignment forbids std::sort");
  EXPECT_EQ(result.diagnostics[1].location.line, result.diagnostics[0].location.line + 2);
}

TEST_F(CheckCommand, FailsOnlyTheWarningsOfAPlainCompile) {
  edit("stack/assignment.toml", "[limits]", "[build]\nflags = [\"-Wall\", \"-Werror\"]\n[limits]");
  // <regex> needs more than the sample assignment's short limit.
  edit("stack/assignment.toml", "compile_seconds = 6", "compile_seconds = 120");
  edit("class/wrong-sum/Stack.cpp", "int total = 0;", "int total = 0, unused;");
  EXPECT_EQ(result_of("class/wrong-sum").status, ResultStatus::build_failed);
  edit("class/reference/Stack.cpp", "int sum(",
       "#include <regex>\nstd::regex pattern() { return std::regex(\"a\"); }\nint sum(");
  EXPECT_EQ(check("class/reference --only sum").code, 0);
}

TEST_F(CheckCommand, RestrictsOnlyTheStudentsCode) {
  edit("stack/assignment.toml", "[limits]", "[build]\nflags = [\"-fno-rtti\"]\n[limits]");
  EXPECT_EQ(check("class/reference").code, 0);
}

TEST_F(CheckCommand, CountsLeaksOnlyIfAsked) {
  edit("class/reference/Stack.cpp", "int total = 0;",
       "for (int i = 0; i < 9; ++i) { int* volatile lost = new int; *lost = 0; } int total = 0;");
  EXPECT_EQ(result_of("class/reference").score, 8);
  edit("stack/assignment.toml", "[limits]", "[build]\nleaks = true\n[limits]");
  const Result result = result_of("class/reference");
  EXPECT_EQ(result.score, 6);
  EXPECT_EQ(result.checks.at(5).finding.message, "Your code leaked memory in this check.");
  EXPECT_EQ(result.checks.at(5).finding.location.file, "Stack.cpp");
}

TEST_F(CheckCommand, BlamesTheInstructorForACheckThatTheReferenceFails) {
  const std::string toml = read_file(at("stack/assignment.toml"));
  write_file(at("stack/assignment.toml"), toml + R"([[check]]
id = "slip"
points = 1
hidden = true
run = [{ output = "confidential" }]
)");
  const std::string blame =
      fmt::format("stack/assignment.toml:{}: the reference solution fails the check 'slip'",
                  split_lines(toml).size() + 2);
  for (const char* command : {"check class/reference --assignment stack",
                              "grade stack class --out out", "handout stack --out handout"}) {
    const ShellResult run = shell(std::string("gradekit ") + command, at(""));
    EXPECT_EQ(run.code, 2) << command;
    const std::string said = run.out + run.err;
    EXPECT_TRUE(contains(said, blame)) << said;
    EXPECT_TRUE(contains(said, "gradekit check stack/reference --assignment stack --only slip"));
    EXPECT_FALSE(contains(said, "confidential"));
  }
  EXPECT_FALSE(fs::exists(at("out/grades.csv")));
  EXPECT_EQ(result_of("class/reference").status, ResultStatus::grader_error);
  EXPECT_EQ(result_of("stack/reference --only slip").checks.at(0).status, CheckStatus::failed);
  EXPECT_EQ(check("class/wrong-sum --only sum").code, 1);

  edit("stack/assignment.toml", "format = 1", "format = 1\nreference_must_pass = false");
  EXPECT_EQ(check("class/reference").code, 1);
}

TEST_F(CheckCommand, BlamesTheInstructorForAFaultyCheck) {
  write_file(at("stack/checks.cpp"), R"(#include <gradekit/checks.hpp>
#include <rapidcheck/gtest.h>
#include "interface.hpp"
TEST(fault, throws) { std::vector<int>().at(student::sum({})) = 1; }
TEST(fault, crashes) { std::vector<int>()[student::sum({})] = 1; }
RC_GTEST_PROP(plain, property, ()) {
  const int value = *gradekit::between(0, 1000);
  RC_ASSERT(student::sum({value}) == value);
}
TEST(plain, swallows) { EXPECT_ANY_THROW(student::Stack().pop()); }
)");
  const std::string toml = read_file(at("stack/assignment.toml"));
  std::string rubric;
  for (const char* id : {"fault.throws", "fault.crashes", "plain.property", "plain.swallows"}) {
    rubric += fmt::format("[[check]]\nid = \"{}\"\npoints = 1\n", id);
  }
  write_file(at("stack/assignment.toml"),
             "reference_must_pass = false\n" + toml.substr(0, toml.find("[[check]]")) + rubric);
  for (const auto& [id, place] :
       {std::pair("fault.throws", "checks.cpp:4: "), {"fault.crashes", "checks.cpp:5: "}}) {
    const Result result = result_of(fmt::format("class/reference --only {}", id));
    EXPECT_EQ(result.status, ResultStatus::grader_error);
    EXPECT_TRUE(contains(result.message, place)) << result.message;
  }
  EXPECT_EQ(check("class/reference --only plain.property").code, 0);
  const Result plain = result_of("class/wrong-sum --only plain");
  EXPECT_EQ(plain.score, 0);
  EXPECT_TRUE(contains(plain.checks.at(0).finding.details, "500"))
      << plain.checks[0].finding.details;

  edit("stack/checks.cpp", "student::sum({value})", "student::sun({value})");
  const ShellResult broken = check("class/reference");
  EXPECT_EQ(broken.code, 2);
  EXPECT_TRUE(contains(broken.err, "checks.cpp:8: 'sun' is not a member of 'student'"))
      << broken.err;
}

}  // namespace
}  // namespace gradekit
