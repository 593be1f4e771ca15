// Checks that are marked later, or not checked here.

#include <gtest/gtest.h>

#include "grading/report/formats.hpp"
#include "grading/report/pages.hpp"
#include "grading/result/audience.hpp"
#include "grading/result/scoring.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

Result undecided_result() {
  Result result{.checks = {{.id = "sum", .status = CheckStatus::passed, .share = 1},
                           {.id = "style", .status = CheckStatus::pending},
                           {.id = "tidy", .status = CheckStatus::not_checked}}};
  apply_rubric(result, {"a",
                        "A",
                        {{.id = "sum", .points = 9},
                         {.id = "style", .points = 6, .hidden = true},
                         {.id = "tidy", .points = 1}}});
  return result;
}

std::string report(const std::string& format) {
  return render_report(undecided_result(), format, Audience::student);
}

TEST(Undecided, LosesNoPoints) {
  Result result = undecided_result();
  EXPECT_TRUE(has_full_marks(result));
  EXPECT_FALSE(summarize(result, "").lost_points);
  result.score = 8.99;
  EXPECT_FALSE(has_full_marks(result));
}

TEST(Undecided, IsSaidInTheText) {
  EXPECT_EQ(report("text"), R"(A: 9 / 16, 6 points marked later, 1 point not checked here
1 of 1 check passed.

  ok    sum    9 / 9
  ?     style  ? / 6
        marked later
  ?     tidy   ? / 1
        not checked here
)");
}

TEST(Undecided, FailsInNoFormat) {
  for (const char* format : {"html", "github", "junit", "gradescope", "prairielearn", "autolab"}) {
    const std::string text = report(format);
    EXPECT_TRUE(contains(text, "marked later") && contains(text, "not checked here")) << format;
    for (const char* sign : {"failed", "FAIL", "<failure", "::error"}) {
      EXPECT_FALSE(contains(text, sign)) << format << ": " << sign;
    }
  }
  EXPECT_TRUE(contains(report("prairielearn"), R"("score": 1,)")) << report("prairielearn");
}

TEST(FailedBuild, IsToldInEveryFormatBesideThePointsOfTheStudentsTests) {
  Result result{.status = ResultStatus::build_failed,
                .message = "a.c does not compile.",
                .checks = {{.id = "sum"},
                           {.id = "tests",
                            .status = CheckStatus::failed,
                            .share = 0.5,
                            .finding = {"Your tests expose 1 of 2 bugs."}}},
                .diagnostics = {{{"a.c", 3}, "unknown name", "int x = y;"}}};
  apply_rubric(result, {"a", "A", {{.id = "sum", .points = 4}, {.id = "tests", .points = 6}}});
  const auto as = [&](const char* format) {
    return render_report(result, format, Audience::student);
  };
  for (const char* format : {"text", "html", "github", "junit", "gradescope", "prairielearn"}) {
    for (const char* part : {"unknown name", "Your tests keep their points.", "1 of 2 bugs"}) {
      EXPECT_TRUE(contains(as(format), part)) << format << ": " << part;
    }
  }
  EXPECT_TRUE(contains(as("junit"), R"(failures="1" errors="1")")) << as("junit");
  EXPECT_TRUE(contains(as("prairielearn"), R"("score": 0.3,)")) << as("prairielearn");
  EXPECT_TRUE(contains(as("text"), "FAIL  tests  3 / 6")) << as("text");
}

TEST(Comments, ReachTheStudentEvenWithoutABuild) {
  Result result = undecided_result();
  result.status = ResultStatus::build_failed;
  result.comments = {{{}, "Well named"}};
  result.checks[0].finding.line_notes = {{{"a.cpp", 2}, "Too long"}};
  for (const char* format : {"text", "html", "gradescope"}) {
    const std::string text = render_report(result, format, Audience::student);
    EXPECT_TRUE(contains(text, "Well named") && contains(text, "Too long")) << format;
  }
}

}  // namespace
}  // namespace gradekit
