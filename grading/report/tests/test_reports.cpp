#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "gradekit/wire.hpp"
#include "grading/report/content.hpp"
#include "grading/report/formats.hpp"
#include "grading/report/pages.hpp"
#include "grading/report/problems.hpp"
#include "grading/report/tests/samples.hpp"
#include "grading/report/text.hpp"
#include "grading/result/audience.hpp"
#include "grading/result/json.hpp"
#include "harness/util/encoding.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

// It has more fields than wire::encode can find, and the binding fails to compile if it gains one.
std::string bytes_of(const CheckResult& check) {
  const auto& [a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q] = check;
  return wire::encode(std::tuple(a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q));
}

TEST(Json, KeepsEveryField) {
  for (const Result& result : {result_holding("é \"x\"\n\t\\"), unbuilt_result(), error_result()}) {
    Result read = result_from_json(result_to_json(result), "a.json");
    read.sources = result.sources;
    EXPECT_EQ(result_to_json(read), result_to_json(result));
    EXPECT_EQ(student_page(read, Audience::instructor), student_page(result, Audience::instructor));
    EXPECT_TRUE(std::ranges::equal(read.checks, result.checks, {}, bytes_of, bytes_of));
    EXPECT_EQ(wire::encode(read.provenance), wire::encode(result.provenance));
  }
}

RC_GTEST_PROP(Json, HoldsAnyBytesAndAnyShare, (const std::string& bytes, unsigned share)) {
  Result result = result_holding(bytes);
  result.checks[0].share = share / 4294967295.0;
  const Result read = result_from_json(result_to_json(result), "a.json");
  RC_ASSERT(read.checks[3].finding.actual == printable(bytes));
  RC_ASSERT(read.checks[0].share == result.checks[0].share);
}

TEST(Audience, NoFormatShowsAStudentAHiddenDetail) {
  for (const std::string& format : format_names()) {
    Result result = with_sources(mixed_result());
    // These have a part for staff alone, which Platforms.KeepADoubtWhereOnlyStaffSeeIt covers.
    if (format == "gradescope" || format == "prairielearn") {
      std::ranges::find(result.checks, "pop.many", &CheckResult::id)->needs_person.clear();
    }
    const std::string copy = render_report(result, format, Audience::student);
    EXPECT_TRUE(contains(copy, "pop.many")) << format;
    for (const char* detail : {"SECRET", "timed", "TIMED"}) {
      EXPECT_FALSE(contains(copy, detail)) << format;
    }
    EXPECT_TRUE(contains(render_report(mixed_result(), format, Audience::instructor), "SECRET"));
  }
}

TEST(Text, TellsEachCauseOnce) {
  EXPECT_EQ(render_report(mixed_result(), "text", Audience::student),
            R"(A stack: 2 / 10, extra credit 0 / 1
1 of 5 checks passed, extra credit aside.

  ok    stack.empty    2 / 2  A new stack is empty
  FAIL  push.top     0 / 2.5  push puts a value on top
  FAIL  push.order   0 / 1.5  Values keep their order
  FAIL  pop.empty      0 / 1  pop on an empty stack
  FAIL  pop.many       0 / 3  Many pops
  --    extra.peek     0 / 1  peek (extra credit)

FAILED push.top: push puts a value on top (0 / 2.5)
  Likely mistake: push adds at the bottom
  top() gave the wrong result.
  Input:    [1, 2]
  Call:     stack.push(1)
            stack.push(2)
            stack.top()
  Expected: 2
  Actual:   1
  Hint:     The newest value comes out first.
  Replay:   ./check --only push.top
  1 more check fails in the same way:
    push.order (0 / 1.5) Values keep their order

CRASHED pop.empty: pop on an empty stack (0 / 1)
  pop() crashed.
src/Stack.cpp:12:
  Replay:   ./check --only pop.empty

SKIPPED: It needs push.top to pass.
  extra.peek (0 / 1, extra credit) peek

Hidden checks that lost points:
  pop.many (0 / 3, hidden) Many pops
)");
}

TEST(Text, ShowsOnlyTheErrorsOfAFailedBuild) {
  Result result = unbuilt_result();
  result.withheld_points = 5;
  EXPECT_EQ(text_report(result), R"(A stack: 0 / 10, extra credit 0 / 1
Stack.cpp does not compile.
No check can run until it builds.
Hidden checks, which are not run here, are worth 5 more points.

src/Stack.cpp:3: error: expected ';'
  int x
       ^
)");
}

TEST(Text, GivesNoScoreAfterAGradersError) {
  EXPECT_TRUE(text_report(error_result()).starts_with("stack: no grade\nThe grader failed."));
}

TEST(Text, HasNoEscapeButItsOwnColours) {
  const Result result = result_holding(hostile_text());
  EXPECT_EQ(printable(text_report(result)), text_report(result));
  const std::string coloured = text_report(result, {.colour = true});
  EXPECT_TRUE(contains(coloured, "\x1b[1;31mFAILED\x1b[0m"));
  EXPECT_FALSE(contains(coloured, "\x1b[2J"));
}

TEST(Text, WrapsProseAndNotInputs) {
  Result result = mixed_result();
  const std::string words = "one two three four five six seven eight nine ten";
  result.checks[1].hint = result.checks[1].finding.counterexample = words;
  const std::string text = text_report(result, {.width = 40});
  EXPECT_TRUE(contains(text, "Input:    " + words));
  EXPECT_TRUE(contains(text, "Hint:     one two three four five six\n            seven eight"));
}

TEST(Outline, JoinsOnlyFailuresOfOneCause) {
  const auto causes = [](CheckStatus status, const Finding& first, const Finding& second) {
    Result result;
    result.checks = {{.id = "a", .status = status, .finding = first},
                     {.id = "b", .status = status, .finding = second}};
    return problems_of(result).explained.size();
  };
  const Finding missing = {.message = "top is missing", .expected = "int top()"};
  EXPECT_EQ(causes(CheckStatus::failed, missing, missing), 1U);
  EXPECT_EQ(causes(CheckStatus::failed, {"wrong", "", "[1]", "true", "false"},
                   {"wrong", "", "[2]", "true", "false"}),
            2U);
  EXPECT_EQ(causes(CheckStatus::timed_out, {"over 3 s in f1"}, {"over 0.3 s in f1"}), 1U);
  EXPECT_EQ(causes(CheckStatus::timed_out, {"over 3 s in f1"}, {"over 3 s in f2"}), 2U);
  const Finding wrong = {.expected = "9", .location = {"a.c", 5}, .advice = "A memory error?"};
  EXPECT_EQ(causes(CheckStatus::failed, wrong, wrong), 1U);
  EXPECT_EQ(causes(CheckStatus::failed, wrong, {.location = {"a.c", 5}, .advice = "It was freed."}),
            2U);
  const Finding crash = {.message = "top() crashed", .location = {"a.cpp", 1}};
  EXPECT_EQ(causes(CheckStatus::failed, crash, {.message = "leak", .location = {"a.cpp", 1}}), 1U);
  EXPECT_EQ(causes(CheckStatus::crashed, crash, {.message = "pop", .location = {"a.cpp", 1}}), 1U);
  EXPECT_EQ(
      causes(CheckStatus::crashed, crash, {.message = crash.message, .location = {"a.cpp", 2}}),
      2U);
}

TEST(Outline, DoesNotExplainAWarningByItself) {
  const LineNote warning = {{"a.c", 2}, "no return [-Wreturn-type]"};
  Result result;
  result.sources["a.c"] = "int f() {\n  g();\n}\n";
  result.warnings = {warning};
  result.checks = {{.id = "a",
                    .status = CheckStatus::failed,
                    .finding = {.location = warning.location, .line_notes = {warning}}}};
  const Problems problems = problems_of(result);
  EXPECT_TRUE(problems.explained.at(0).warnings.empty());
  EXPECT_TRUE(problems.other_warnings.empty());
}

TEST(Outline, JoinsManyFailuresThatReadTheSame) {
  Result result;
  for (const char* input : {"1", "2", "3"}) {
    result.checks.push_back(
        {.status = CheckStatus::failed, .finding = {"none", "", input, input, "0"}});
  }
  EXPECT_EQ(problems_of(result).explained.size(), 1U);
}

TEST(Audience, AReportThatIsHandedBackReplaysWithTheHandout) {
  Result result = mixed_result();
  result.checks[1].replay = "gradekit check in --assignment /staff/a --only push.top --seed 2";
  const std::string handout = "./check --only push.top --seed 2";
  EXPECT_TRUE(contains(render_report(result, "gradescope", Audience::student), handout));
  EXPECT_EQ(for_audience(result, Audience::student).checks[1].replay, result.checks[1].replay);
  result.sender.id = "zed";
  EXPECT_EQ(for_audience(result, Audience::student).checks[1].replay, handout);
  EXPECT_EQ(for_audience(result, Audience::instructor).checks[1].replay, result.checks[1].replay);
}

TEST(Pages, KeepStudentsTextAsText) {
  const Result result = result_holding(hostile_text());
  const ClassSummary summary{
      "T", {summarize(result, "javascript:x")}, {{Concern::not_on_roster, "<img", "<img"}}};
  for (const std::string& page : {student_page(result, Audience::student), class_page(summary)}) {
    EXPECT_TRUE(contains(page, "&lt;img src=x"));
    EXPECT_FALSE(contains(page, "<img") || contains(page, "<script>alert"));
    EXPECT_FALSE(contains(page, "javascript:"));
    EXPECT_EQ(printable(page), page);
  }
}

TEST(Pages, OnlyTheInstructorsCopyLinksToTheClass) {
  EXPECT_TRUE(contains(student_page(mixed_result(), Audience::instructor, "all.html"), "all.html"));
  EXPECT_FALSE(contains(student_page(mixed_result(), Audience::student, "all.html"), "all.html"));
}

TEST(Pages, ClassFiguresLeaveOutAGradersError) {
  ClassSummary summary;
  EXPECT_TRUE(contains(class_page(summary), "No submission has a grade."));
  for (const Result& result :
       {mixed_result(), mixed_result(), perfect_result(), unbuilt_result(), error_result()}) {
    summary.students.push_back(summarize(result, ""));
  }
  const std::string page = class_page(summary);
  for (const char* part :
       {"<dt>Median</dt><dd>2 / 10</dd>", "<dt>Mean</dt><dd>3.5</dd>", "2 to under 3: 2 students",
        "Full marks: 1 student", "</span> 1 of 3</td>", ">2</span> push adds at the bottom",
        ">1</span> Grader error", "src/Stack.cpp:3: expected &#39;;&#39;"}) {
    EXPECT_TRUE(contains(page, part)) << part;
  }
}

TEST(Pages, AnOverrideIsAGradeEvenAfterAGradersError) {
  Result result = error_result();
  result.score = 7;
  result.max_score = 10;
  result.adjustments = {{"override", 7, false, "Graded by reading"}};
  EXPECT_TRUE(contains(student_page(result, Audience::student), "7 / 10"));
  const std::string page = class_page({"Stack", {summarize(result, "")}});
  EXPECT_TRUE(contains(page, "<dt>Median</dt><dd>7 / 10</dd>"));
  EXPECT_TRUE(contains(page, R"(data-value="7">7</td>)"));
}

bool lies_within(const Picture& picture) {
  return std::ranges::all_of(picture.shapes, [&](const Shape& shape) {
    return std::ranges::all_of(shape.points, [&](Point p) {
      return p.x >= 0 && p.x <= picture.width && p.y >= 0 && p.y <= picture.height;
    });
  });
}

TEST(Picture, AGridTakesRaggedRows) {
  const Picture picture =
      grid_picture("g", {{{"a"}}, {}, {{""}, {"b", Colour::none, Shape::Kind::text}}});
  EXPECT_EQ(picture.width, 66);
  EXPECT_EQ(picture.height, 98);
  EXPECT_EQ(picture.shapes.size(), 4U);
  EXPECT_TRUE(lies_within(picture));
}

TEST(Picture, APlotHoldsAnyTwoNumbers) {
  using Limits = std::numeric_limits<double>;
  const std::vector<double> values = {0,
                                      0.1,
                                      0.3,
                                      1,
                                      1 + 1e-12,
                                      -7,
                                      1e9,
                                      Limits::max(),
                                      Limits::lowest(),
                                      Limits::denorm_min(),
                                      Limits::infinity(),
                                      Limits::quiet_NaN()};
  for (const double a : values) {
    for (const double b : values) {
      EXPECT_TRUE(lies_within(plot_picture("p", "x", {{"s", {{a, b}, {b, a}}}}))) << a << " " << b;
    }
  }
}

TEST(Picture, APlotHasRoundTicks) {
  std::vector<std::string> labels;
  for (const Shape& shape : plot_picture("p", "x", {{"s", {{1, 0.02}, {1000, 0.3}}}}).shapes) {
    if (shape.kind == Shape::Kind::text) {
      labels.push_back(shape.text);
    }
  }
  EXPECT_EQ(join(labels, " "), "0 0.1 0.2 0.3 0 200 400 600 800 1000 x s");
}

TEST(StudentPage, ListsHiddenLossesAndFoldsWhatIsNotStarted) {
  Result result = mixed_result();
  result.checks[3].not_started = true;
  const std::string page = student_page(result, Audience::student);
  EXPECT_TRUE(contains(page, "<h2>Hidden checks that lost points</h2>\n<ul>\n<li>Many pops"));
  EXPECT_LT(page.find("<h2>Not started</h2>"), page.find("<summary>pop on an empty stack"));
  EXPECT_TRUE(contains(page, "<summary>pop on an empty stack"));
}

TEST(StudentPage, MarksByHandNeverFailAlike) {
  Result result = perfect_result();
  for (CheckResult& check : result.checks) {
    check.by_hand = true;
    check.status = CheckStatus::failed;
    check.finding.message = "Marked by hand.";
  }
  const std::string page = student_page(result, Audience::student);
  EXPECT_FALSE(contains(page, "fail in") || contains(page, ">failed<") || contains(page, "wrong"));
}

TEST(ClassPage, HasEveryoneAndSaysWhenScoresAreProvisional) {
  Result waiting = perfect_result();
  waiting.checks[0].status = CheckStatus::pending;
  const std::string page = class_page({"A stack",
                                       {summarize(waiting, ""), summarize(unbuilt_result(), ""),
                                        summary_of_absent({"zed"}, std::nullopt)}});
  EXPECT_TRUE(contains(page, "unfinished for 1 of 2 students"));
  EXPECT_TRUE(contains(page, R"(data-tags="lost build_failed")"));
  EXPECT_TRUE(contains(page, R"(data-tags="missing"><th scope="row">zed)"));
}

}  // namespace
}  // namespace gradekit
