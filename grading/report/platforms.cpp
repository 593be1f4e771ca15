#include "grading/report/platforms.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>
#include <ctime>

#include "grading/report/attention.hpp"
#include "grading/report/content.hpp"
#include "grading/report/costs.hpp"
#include "grading/report/text.hpp"
#include "grading/result/audience.hpp"
#include "grading/result/json.hpp"
#include "grading/result/json_text.hpp"
#include "grading/result/scoring.hpp"
#include "harness/util/encoding.hpp"
#include "harness/util/error.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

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

std::string label_of(const CheckResult& check) {
  return check.id + (check.title.empty() ? "" : ": " + check.title) +
         (check.extra_credit ? " (extra credit)" : "") +
         (is_undecided(check.status) ? " (" + status_words(check.status) + ")" : "");
}

// A platform has no word for points that are still open, and would show them as lost.
double decided_maximum(const Result& result) {
  return result.max_score - undecided_points(result);
}

double maximum_of(const CheckResult& check) {
  return check.extra_credit || is_undecided(check.status) ? 0 : check.max_score;
}

double total_of(const Result& result) {
  return std::round((result.score + result.extra_credit) * 100) / 100;
}

// The checks to list. After a grader's error there is no grade, and so no score of any check.
const std::vector<CheckResult>& listed_checks(const Result& result) {
  static const std::vector<CheckResult> none;
  return result.status == ResultStatus::grader_error ? none : result.checks;
}

Json gradescope_test(const Result& result, const CheckResult& check) {
  // Publishing shows a test's output too, so an instructor's copy stays with the staff.
  const bool in_full = std::ranges::any_of(result.checks, [](const CheckResult& one) {
    return one.hidden && !one.finding.message.empty();
  });
  const std::string_view when_hidden = in_full ? "hidden" : "after_published";
  Json test = {{"name", label_of(check)},
               {"score", check.score},
               {"max_score", maximum_of(check)},
               {"status", check.status == CheckStatus::passed ? "passed" : "failed"},
               {"visibility", check.hidden ? when_hidden : "visible"}};
  if (is_undecided(check.status)) {
    test.erase("status");
  }
  set_if_any(test, "output", check_output(result, check));
  return test;
}

// What hidden checks cost in public ones, such as the memory check, is shown with their own points.
void add_hidden_costs(Json& tests, const Result& shown, const Result& whole) {
  for (std::size_t i = 0; i < listed_checks(shown).size(); ++i) {
    const CheckResult& check = whole.checks[i];
    if (const double change = check.score - shown.checks[i].score; change != 0) {
      tests.push_back({{"name", label_of(check) + ", in the hidden checks"},
                       {"score", std::round(change * 100) / 100},
                       {"max_score", 0},
                       {"status", "failed"},
                       {"visibility", "after_published"},
                       {"output", check_output(whole, check)}});
    }
  }
}

// For the parts of a platform's result that only staff see.
std::vector<std::string> doubts_of(const Result& full_result) {
  std::vector<std::string> doubts;
  for (const Attention& item : asked_by_checks(full_result)) {
    doubts.push_back(abridge(item.detail, 1000));
  }
  return doubts;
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
void add_whole_points(Json& json, double score, double max_score) {
  const auto most = static_cast<long>(std::ceil(max_score));
  const long earned = score >= max_score ? most : std::min(std::lround(score), most - 1);
  json["score"] = std::max(earned, 0L);
  json["max-score"] = most;
}

Json classroom50_test(const Result& result, const CheckResult& check) {
  Json test = {{"test-name", label_of(check)},
               {"passed", check.status == CheckStatus::passed || is_undecided(check.status)}};
  if (check.extra_credit) {
    add_whole_points(test, 0, 0);
    test["extra-credit"] = check.score;
  } else {
    add_whole_points(test, check.score, maximum_of(check));
  }
  set_if_any(test, "output", check_output(result, check));
  return test;
}

}  // namespace

std::string gradescope_report(const Result& full_result, Audience audience) {
  Result result = for_audience(before_hidden_points(full_result), audience);
  // Students see the output of an instructor's copy too, so doubts go elsewhere.
  for (CheckResult& check : result.checks) {
    check.needs_person.clear();
  }
  // The count of passes would give the hidden checks away before Gradescope shows them.
  const bool graded = result.status == ResultStatus::graded;
  const auto test = [&](const CheckResult& check) { return gradescope_test(result, check); };
  Json tests = json_array_of(listed_checks(result), test);
  add_hidden_costs(tests, result, for_audience(full_result, Audience::student));
  Json extra_data = {{"status", status_name(result.status)}};
  if (const std::vector<std::string> doubts = doubts_of(full_result); !doubts.empty()) {
    extra_data["attention"] = doubts;
    tests.push_back({{"name", "For staff: " + heading_of(Concern::asked_by_check)},
                     {"score", 0},
                     {"max_score", 0},
                     {"status", "failed"},
                     {"visibility", "hidden"},
                     {"output", join(doubts, "\n")}});
  }
  Json report = {
      {"score", result.status == ResultStatus::grader_error ? 0 : total_of(result)},
      {"output", overall_output(result, graded ? std::vector<std::string>() : verdict_of(result))},
      {"output_format", "text"},
      {"test_output_format", "text"},
      {"test_name_format", "text"},
      {"visibility", "visible"},
      {"stdout_visibility", "hidden"},
      {"extra_data", std::move(extra_data)},
      {"tests", std::move(tests)}};
  if (Json entries = leaderboard_entries(result); !entries.empty()) {
    report["leaderboard"] = std::move(entries);
  }
  return json_document(std::move(report));
}

std::string prairielearn_report(const Result& full_result, Audience audience) {
  const Result result = for_audience(full_result, audience);
  const std::string output = overall_output(result, verdict_of(result));
  // PrairieLearn gives no points to what is not gradable.
  if (result.status != ResultStatus::graded && !has_earned_by_running(result)) {
    // format_errors is shown as running text, which would garble a compiler's message.
    const std::string cause = result.status == ResultStatus::build_failed
                                  ? "The submission does not build. The output says why."
                                  : verdict_of(result).front();
    return json_document(
        {{"gradable", false}, {"format_errors", Json::array({cause})}, {"output", output}});
  }
  const auto test = [&](const CheckResult& check) {
    Json json = {
        {"name", label_of(check)}, {"points", check.score}, {"max_points", maximum_of(check)}};
    set_if_any(json, "output", check_output(result, check));
    return json;
  };
  const double most = decided_maximum(result);
  Json json = {{"gradable", true},
               {"score", most > 0 ? std::clamp(result.score / most, 0.0, 1.0) : 1},
               {"message", score_text(result)},
               {"output", output},
               {"tests", json_array_of(result.checks, test)}};
  if (const std::vector<std::string> doubts = doubts_of(full_result); !doubts.empty()) {
    json["attention"] = doubts;
  }
  return json_document(std::move(json));
}

std::string autolab_report(const Result& result) {
  if (result.status == ResultStatus::grader_error) {
    // Autolab reads scores from the last line, so that line must never be a student's text.
    return text_report(result) +
           "Autolab will record 0, which is not a grade. Ask the staff to regrade.\n"
           "No scores are reported.\n";
  }
  Json scores;
  // Autolab rewrites a colon after a letter or digit, even inside a string.
  scores[printable(replace_all(result.assignment, ":", " "))] = result.score;
  if (result.max_extra_credit > 0) {
    scores["extra credit"] = result.extra_credit;
  }
  return text_report(result) + "\n" + json_line({{"scores", scores}}) + "\n";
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
  Json json = {{"schema", "classroom50/result/v1"},
               {"classroom", variable("CLASSROOM")},
               {"assignment", variable("ASSIGNMENT")},
               {"assignment_type", variable("ASSIGNMENT_TYPE", "individual")},
               {"owner", variable("OWNER")},
               {"submission", variable("SUBMISSION_TAG")},
               {"commit", variable("COMMIT_URL")},
               {"release", variable("RELEASE_URL")},
               {"review", variable("REVIEW_URL", variable("COMMIT_URL"))},
               {"datetime", utc_now()}};
  add_whole_points(json, result.score, decided_maximum(result));
  const auto test = [&](const CheckResult& check) { return classroom50_test(result, check); };
  json["tests"] = json_array_of(result.checks, test);
  return json_document(std::move(json));
}

}  // namespace gradekit
