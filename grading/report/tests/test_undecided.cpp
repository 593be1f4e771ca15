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
