#include "grading/report/platforms.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>
#include <ctime>

#include "grading/report/content.hpp"
#include "grading/report/text.hpp"
#include "grading/result/json.hpp"
#include "grading/result/json_writer.hpp"
#include "harness/util/encoding.hpp"
#include "harness/util/error.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

constexpr std::string_view indent = "    ";

// PrairieLearn takes 1 MB. JSON's escapes can double this much text.
constexpr std::size_t all_checks_bytes = 300'000;
constexpr std::size_t remarks_bytes = 30'000;

std::string check_output(const Result& result, const CheckResult& check) {
  return abridge(check_text(result, check), all_checks_bytes / result.checks.size());
}

std::string overall_output(const Result& result, const std::vector<std::string>& sentences) {
  return abridge(printable(trim(join(sentences, "\n") + "\n" + remarks_text(result))),
                 remarks_bytes);
}

std::string name_of(const CheckResult& check) {
  return check.id + (check.title.empty() ? "" : ": " + check.title) +
         (check.extra_credit ? " (extra credit)" : "");
}

double total_of(const Result& result) {
  return std::round((result.score + result.extra_credit) * 100) / 100;
}

// The checks to list. After a grader's error there is no grade, and so no score of any check.
const std::vector<CheckResult>& listed_checks(const Result& result) {
  static const std::vector<CheckResult> none;
  return result.status == ResultStatus::grader_error ? none : result.checks;
}

JsonText gradescope_test(const Result& result, const CheckResult& check) {
  // Publishing shows a test's output too, so an instructor's copy stays with the staff.
  const bool in_full = std::ranges::any_of(result.checks, [](const CheckResult& one) {
    return one.hidden && !one.finding.message.empty();
  });
  const std::string_view when_hidden = in_full ? "hidden" : "after_published";
  return JsonObject()
      .add("name", name_of(check))
      .add("score", check.score)
      .add("max_score", check.extra_credit ? 0 : check.max_score)
      .add("status", check.status == CheckStatus::passed ? "passed" : "failed")
      .add("visibility", check.hidden ? when_hidden : "visible")
      .add_if_any("output", check_output(result, check))
      .line();
}

std::string variable(const char* name, const std::string& otherwise = "") {
  const char* value = std::getenv(name);
  return value == nullptr || *value == '\0' ? otherwise : value;
}

std::string utc_now() {
  const std::time_t now = std::time(nullptr);
  std::tm parts{};
  gmtime_r(&now, &parts);
  std::array<char, 32> text{};
  return {text.data(), std::strftime(text.data(), text.size(), "%Y-%m-%dT%H:%M:%SZ", &parts)};
}

// Rounding to whole numbers neither takes full marks away nor gives them.
void add_whole_points(JsonObject& json, double score, double max_score) {
  const auto most = static_cast<long>(std::ceil(max_score));
  const long earned = score >= max_score ? most : std::min(std::lround(score), most - 1);
  json.add("score", std::max(earned, 0L)).add("max-score", most);
}

JsonText classroom50_test(const Result& result, const CheckResult& check) {
  JsonObject test;
  test.add("test-name", name_of(check)).add("passed", check.status == CheckStatus::passed);
  if (check.extra_credit) {
    test.add("score", 0).add("max-score", 0).add("extra-credit", check.score);
  } else {
    add_whole_points(test, check.score, check.max_score);
  }
  return test.add_if_any("output", check_output(result, check)).line();
}

}  // namespace

std::string gradescope_report(const Result& result) {
  // The count of passes would give the hidden checks away before Gradescope shows them.
  const bool graded = result.status == ResultStatus::graded;
  const auto test = [&](const CheckResult& check) { return gradescope_test(result, check); };
  return JsonObject()
      .add("score", result.status == ResultStatus::grader_error ? 0 : total_of(result))
      .add("output",
           overall_output(result, graded ? std::vector<std::string>() : verdict_of(result)))
      .add("output_format", "text")
      .add("test_output_format", "text")
      .add("test_name_format", "text")
      .add("visibility", "visible")
      .add("stdout_visibility", "hidden")
      .add("extra_data", JsonObject().add("status", status_name(result.status)).line())
      .add("tests", json_array_of(listed_checks(result), test, indent))
      .document();
}

std::string prairielearn_report(const Result& result) {
  const std::string output = overall_output(result, verdict_of(result));
  if (result.status != ResultStatus::graded) {
    return JsonObject().add("gradable", false).add("format_errors", std::vector{output}).document();
  }
  const auto test = [&](const CheckResult& check) {
    return JsonObject()
        .add("name", name_of(check))
        .add("points", check.score)
        .add("max_points", check.extra_credit ? 0 : check.max_score)
        .add_if_any("output", check_output(result, check))
        .line();
  };
  return JsonObject()
      .add("gradable", true)
      .add("score",
           result.max_score > 0 ? std::clamp(result.score / result.max_score, 0.0, 1.0) : 1)
      .add("message", score_text(result))
      .add("output", output)
      .add("tests", json_array_of(result.checks, test, indent))
      .document();
}

std::string autolab_report(const Result& result) {
  if (result.status == ResultStatus::grader_error) {
    // The last line is ours in every case, so that no text of a student's is read as scores.
    return text_report(result) + "No scores are reported.\n";
  }
  JsonObject scores;
  // Autolab rewrites a colon after a letter or digit, even inside a string.
  scores.add(replace_all(result.assignment, ":", " "), result.score);
  if (result.max_extra_credit > 0) {
    scores.add("extra credit", result.extra_credit);
  }
  return text_report(result) + "\n" + JsonObject().add("scores", scores.line()).line().text + "\n";
}

void require_classroom50_environment() {
  std::vector<std::string> missing;
  for (const char* name :
       {"CLASSROOM", "ASSIGNMENT", "SUBMISSION_TAG", "COMMIT_URL", "RELEASE_URL"}) {
    if (variable(name).empty()) {
      missing.emplace_back(name);
    }
  }
  if (!missing.empty()) {
    throw Error(
        "the format classroom50 needs these variables, which Classroom 50's runner sets: {}",
        join(missing, ", "));
  }
}

std::string classroom50_report(const Result& result) {
  if (result.status == ResultStatus::grader_error) {
    return "";
  }
  JsonObject json;
  json.add("schema", "classroom50/result/v1")
      .add("classroom", variable("CLASSROOM"))
      .add("assignment", variable("ASSIGNMENT"))
      .add("assignment_type", variable("ASSIGNMENT_TYPE", "individual"))
      .add("owner", variable("OWNER"))
      .add("submission", variable("SUBMISSION_TAG"))
      .add("commit", variable("COMMIT_URL"))
      .add("release", variable("RELEASE_URL"))
      .add("review", variable("REVIEW_URL", variable("COMMIT_URL")))
      .add("datetime", utc_now());
  add_whole_points(json, result.score, result.max_score);
  const auto test = [&](const CheckResult& check) { return classroom50_test(result, check); };
  return json.add("tests", json_array_of(result.checks, test, indent)).document();
}

}  // namespace gradekit
