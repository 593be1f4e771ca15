// The formats are read back with jq and xmllint, which share no code with what wrote them.

#include <gtest/gtest.h>

#include <algorithm>
#include <cstdlib>

#include "grading/report/formats.hpp"
#include "grading/report/platforms.hpp"
#include "grading/report/tests/samples.hpp"
#include "harness/tests/support/shell.hpp"
#include "harness/util/error.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

std::string read_with(const std::string& command, const std::string& report) {
  const TempFolder folder;
  write_file(folder.path() / "report", report);
  const ShellResult read = shell(command + " report", folder.path());
  EXPECT_EQ(read.code, 0) << read.err;
  return std::string(trim(read.out));
}

std::string jq(const Result& result, const std::string& format, const std::string& query,
               Audience audience = Audience::student) {
  return read_with("jq -c " + quote(query), render_report(result, format, audience));
}

std::string xpath(const Result& result, const std::string& query) {
  return read_with("xmllint --xpath " + quote(query), junit_report(result));
}

Result huge_result() {
  Result result = result_holding(std::string(40'000, '"') + std::string(40'000, '`'));
  CheckResult check = result.checks[3];
  check.finding.line_notes.clear();
  check.finding.advice.clear();
  for (int i = 0; i < 40; ++i) {
    result.checks.push_back(check);
    result.checks.back().finding.location = {"a.cpp", i + 2};
  }
  return result;
}

// "format>output" for each report, with "!" where it is the instructor's; or the error.
std::string plan(const std::string& line, bool in_handout = false) {
  ReportOptions options;
  const auto words = split(line, ' ');
  for (std::size_t i = 0; i + 1 < words.size(); i += 2) {
    if (words[i] == "--audience") {
      options.audience = words[i + 1];
    } else {
      options.order.push_back(words[i]);
      (words[i] == "--format" ? options.formats : options.outputs).push_back(words[i + 1]);
    }
  }
  std::vector<std::string> planned;
  try {
    for (const auto& [format, output, audience, verbose] : plan_reports(options, in_handout)) {
      planned.push_back(format + ">" + output + (audience == Audience::instructor ? "!" : ""));
    }
  } catch (const Error& error) {
    return error.what();
  }
  return join(planned, " ");
}

TEST(Plan, GivesEachOutputToTheFormatBeforeIt) {
  EXPECT_EQ(plan(""), "text>-!");
  EXPECT_EQ(plan("", true), "text>-");
  EXPECT_EQ(plan("--output a"), "text>a!");
  EXPECT_EQ(plan("--output a --format json"), "json>a!");
  EXPECT_EQ(plan("--format text --format junit --output a"), "text>-! junit>a");
  EXPECT_EQ(plan("--format junit --output a --format github"), "junit>a github>-");
  EXPECT_EQ(plan("--format json --audience student"), "json>-");
  EXPECT_EQ(plan("--format html --audience instructor"), "html>-!");
}

TEST(Plan, RefusesToLoseAReport) {
  EXPECT_EQ(plan("--format text --format json"),
            "the formats text and json would both go to standard output: give one of them another "
            "--output");
  EXPECT_EQ(plan("--format text --output a --format json --output ./a"),
            "the formats text and json would both go to ./a: give one of them another --output");
  EXPECT_EQ(plan("--format text --format json --output a --output b"),
            "--format json has two outputs, a and b: put each --output after its --format");
  EXPECT_EQ(plan("--output ."), "--output . is a folder, not a file");
}

TEST(Write, ExitsAsThePlatformExpects) {
  const TempFolder folder;
  const std::string path = folder.path() / "new/report";
  for (const std::string format :
       {"text", "json", "html", "junit", "gradescope", "prairielearn", "autolab", "classroom50"}) {
    const int lost = contains("text json html junit", format) ? 1 : 0;
    EXPECT_EQ(write_reports(error_result(), {{format, path}}), 2) << format;
    EXPECT_EQ(write_reports(perfect_result(), {{format, path}}), 0) << format;
    EXPECT_EQ(write_reports(unbuilt_result(), {{format, path}}), lost) << format;
    EXPECT_EQ(write_reports(mixed_result(), {{format, path}}), lost) << format;
    EXPECT_TRUE(contains(read_file(path), "push.top")) << format;
  }
}

TEST(Write, OneBadPlaceDoesNotCostTheOtherReports) {
  const TempFolder folder;
  write_file(folder.path() / "file", "");
  EXPECT_THROW(write_reports(mixed_result(), {{"text", folder.path() / "file/below"},
                                              {"json", folder.path() / "good"}}),
               Error);
  EXPECT_TRUE(fs::exists(folder.path() / "good"));
}

TEST(Junit, CountsAsTheExitCodeDoes) {
  const std::string counts =
      "concat(count(//testcase), ' ', count(//failure), //testsuite/@failures,"
      "' ', count(//error), //testsuite/@errors, ' ', count(//skipped), //testsuite/@skipped)";
  EXPECT_EQ(xpath(mixed_result(), counts), "6 44 00 11");
  EXPECT_EQ(xpath(perfect_result(), counts), "6 00 00 00");
  EXPECT_EQ(xpath(unbuilt_result(), counts), "7 00 11 66");
  EXPECT_EQ(xpath(error_result(), counts), "1 00 11 00");
}

TEST(Junit, IsWellFormedWithEveryByte) {
  std::string bytes = hostile_text();
  for (int byte = 0; byte < 256; ++byte) {
    bytes += static_cast<char>(byte);
  }
  EXPECT_TRUE(
      contains(xpath(result_holding(bytes), "string(//testcase[@name='pop.empty']/failure)"),
               "<script>alert(2)</script>]]>&amp;"));
}

// The lines that the runner reads for commands.
std::vector<std::string> obeyed_lines(const std::string& log) {
  const auto lines = split_lines(log);
  const std::string start = "::stop-commands::";
  EXPECT_TRUE(lines.front().starts_with(start));
  const auto resume = std::ranges::find(lines, "::" + lines.front().substr(start.size()) + "::");
  return {resume == lines.end() ? resume : resume + 1, lines.end()};
}

TEST(Github, AnnotatesTheStudentsLines) {
  Result result = unbuilt_result();
  result.diagnostics[0].location.file = "a,b:100%.cpp";
  EXPECT_EQ(join(obeyed_lines(github_log(result)), "\n"),
            "::error file=src/a%2Cb%3A100%25.cpp,line=3,title=Build error::expected ';'%0Aint x%0A"
            "     ^\n::notice title=A stack::0 / 10, extra credit 0 / 1");
  EXPECT_NE(split_lines(github_log(result))[0], split_lines(github_log(result))[0]);
}

TEST(Github, NamesFilesFromTheCheckout) {
  const TempFolder folder(fs::current_path());
  write_reports(unbuilt_result(), {{"github", folder.path() / "log"}}, folder.path());
  EXPECT_TRUE(contains(read_file(folder.path() / "log"),
                       "file=" + folder.path().filename().string() + "/src/Stack.cpp,line=3"));
}

TEST(Github, ObeysNothingThatAStudentPrints) {
  const auto lines = obeyed_lines(github_log(result_holding(hostile_text())));
  ASSERT_EQ(lines.size(), 8U);
  for (const std::string& line : lines) {
    EXPECT_TRUE(line.starts_with("::error file=") || line.starts_with("::error title=") ||
                line.starts_with("::warning file=") || line.starts_with("::notice title="));
    EXPECT_FALSE(contains(line, "##[") || contains(line, "\r"));
  }
  std::string fence;
  for (const std::string& line : split_lines(github_summary(result_holding(hostile_text())))) {
    if (fence.empty() && line.starts_with("```")) {
      fence = line.substr(0, line.find("text"));
    } else if (fence.empty()) {
      EXPECT_FALSE(contains(line, "forged") || contains(line, "<")) << line;
    } else if (trim(line).starts_with(fence)) {
      fence.clear();
    }
  }
  EXPECT_EQ(fence, "");
}

TEST(Github, StaysWithinItsLimits) {
  const Result result = huge_result();
  EXPECT_LT(github_summary(result).size(), 1U << 20);
  EXPECT_EQ(obeyed_lines(github_log(result)).size(), 21U);
}

TEST(Github, AddsToTheJobSummary) {
  const TempFolder folder;
  write_file(folder.path() / "summary", "earlier\n");
  setenv("GITHUB_STEP_SUMMARY", (folder.path() / "summary").c_str(), 1);
  EXPECT_EQ(write_reports(mixed_result(), {{"github", folder.path() / "log"}}), 1);
  unsetenv("GITHUB_STEP_SUMMARY");
  const std::string summary = read_file(folder.path() / "summary");
  EXPECT_TRUE(summary.starts_with("earlier\n## A stack: 2 / 10"));
  EXPECT_FALSE(contains(summary, "SECRET"));
}

TEST(Gradescope, AddsUpAndHides) {
  const std::string sums = "[.score, ([.tests[].score] | add), ([.tests[].max_score] | add)]";
  EXPECT_EQ(jq(perfect_result(), "gradescope", sums), "[11,11,10]");
  EXPECT_EQ(jq(mixed_result(), "gradescope", "[.tests[3,4].visibility]"),
            R"(["visible","after_published"])");
  EXPECT_EQ(jq(mixed_result(), "gradescope", ".tests[4].visibility", Audience::instructor),
            R"("hidden")");
  EXPECT_EQ(
      jq(result_holding(hostile_text()), "gradescope", "[.output_format, .test_output_format]"),
      R"(["text","text"])");
  EXPECT_EQ(jq(error_result(), "gradescope", "[.score, .tests, .extra_data.status]"),
            R"([0,[],"grader_error"])");
}

TEST(Prairielearn, ScoresFromZeroToOneOrCostsNoAttempt) {
  EXPECT_EQ(jq(mixed_result(), "prairielearn", "[.gradable, .score, .tests[1].max_points]"),
            "[true,0.2,2.5]");
  EXPECT_EQ(jq(perfect_result(), "prairielearn", ".score"), "1");
  for (const Result& result : {unbuilt_result(), error_result()}) {
    EXPECT_EQ(jq(result, "prairielearn", "[.gradable, .score, (.format_errors | length)]"),
              "[false,null,1]");
  }
  EXPECT_EQ(
      jq(unbuilt_result(), "prairielearn", R"([.format_errors[0], (.output | test("error"))])"),
      R"(["The submission does not build. The output says why.",true])");
  EXPECT_LT(prairielearn_report(huge_result(), Audience::instructor).size(), 1'000'000U);
}

TEST(Platforms, KeepADoubtWhereOnlyStaffSeeIt) {
  Result result = perfect_result();
  result.checks[0].needs_person = "It reads the clock.";
  const std::string said = R"(["It reads the clock. ()" + result.checks[0].id + ")\"]";
  EXPECT_EQ(jq(result, "gradescope", R"([.tests[] | select(.visibility == "hidden").output])"),
            said);
  EXPECT_EQ(jq(result, "gradescope", ".extra_data.attention"), said);
  EXPECT_EQ(jq(result, "prairielearn", ".attention"), said);
  const std::string shown =
      R"(del(.attention, .extra_data.attention, (.tests[] | select(.visibility == "hidden"))))";
  for (const char* format : {"gradescope", "prairielearn"}) {
    EXPECT_EQ(jq(result, format, shown), jq(perfect_result(), format, shown)) << format;
  }
  for (const char* format : {"text", "json", "html", "github", "junit", "autolab"}) {
    EXPECT_FALSE(contains(render_report(result, format, Audience::student), "clock")) << format;
  }
  for (const char* format : {"text", "json", "html"}) {
    EXPECT_TRUE(contains(render_report(result, format, Audience::instructor), "clock")) << format;
  }
}

TEST(Autolab, EndsWithTheScores) {
  Result result = result_holding("{\"scores\": {\"stack\": 10}}");
  EXPECT_EQ(split_lines(autolab_report(result)).back(),
            R"({"scores":{"stack":2,"extra credit":0}})");
  result.status = ResultStatus::grader_error;
  EXPECT_EQ(split_lines(autolab_report(result)).back(), "No scores are reported.");
  EXPECT_TRUE(contains(autolab_report(result), "will record 0, which is not a grade"));
}

TEST(Classroom50, NeedsItsVariablesAndGivesWholePoints) {
  for (const char* name : {"CLASSROOM", "ASSIGNMENT", "SUBMISSION_TAG", "COMMIT_URL"}) {
    setenv(name, to_lower(name).c_str(), 1);
  }
  unsetenv("RELEASE_URL");
  unsetenv("REVIEW_URL");
  EXPECT_EQ(plan("--format classroom50"),
            "the format classroom50 needs these variables, which Classroom 50's runner sets: "
            "RELEASE_URL");
  Result result = perfect_result();
  EXPECT_EQ(jq(result, "classroom50", R"([.schema, .review, .score, ."max-score"])"),
            R"(["classroom50/result/v1","commit_url",10,10])");
  EXPECT_EQ(jq(result, "classroom50", "[.tests[].score], (.datetime | fromdate > 0)"),
            "[2,3,2,1,3,0]\ntrue");
  result.score = 9.9;
  EXPECT_EQ(jq(result, "classroom50", ".score"), "9");
}

}  // namespace
}  // namespace gradekit
