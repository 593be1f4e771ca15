#include "grading/report/content.hpp"
#include "grading/report/html.hpp"
#include "grading/report/platforms.hpp"
#include "grading/report/text.hpp"
#include "grading/result/json.hpp"
#include "grading/result/scoring.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

constexpr std::size_t text_bytes = 32'000;
constexpr std::size_t message_bytes = 1000;

struct Suite {
  Html cases;
  int tests = 0;
  int failures = 0;
  int errors = 0;
  int skipped = 0;
};

// GitLab reads the text of the element, and Jenkins its message too.
Html verdict(std::string_view element, std::string_view type, const std::string& message,
             const std::string& text) {
  const Html type_attribute = element == "skipped" ? Html() : html(" type=\"{}\"", type);
  return html(R"(<{0}{1} message="{2}">{3}</{0}>)", element, type_attribute,
              abridge(message, message_bytes), abridge(text, text_bytes));
}

void add_case(Suite& suite, const std::string& class_name, const std::string& name,
              const std::string& file, const Html& body) {
  ++suite.tests;
  suite.cases += html("    <testcase classname=\"{}\" name=\"{}\"{} time=\"0\">{}</testcase>\n",
                      class_name, name, file.empty() ? Html() : html(" file=\"{}\"", file), body);
}

void add_check(Suite& suite, const Result& result, const CheckResult& check) {
  const std::string heading = fmt::format("{} ({})", name_of(check), points_text(check));
  const std::string text = heading + "\n" + check_text(result, check);
  const std::string& told = check.finding.message.empty() ? heading : check.finding.message;
  const std::string message =
      is_undecided(check.status) ? status_words(check.status) + ": " + told : told;
  Html body;
  if (check.status == CheckStatus::passed) {
    body = html("<system-out>{}</system-out>", abridge(text, text_bytes));
  } else if (!went_wrong(check.status) || check.extra_credit ||
             (result.status != ResultStatus::graded && check.score == 0)) {
    // Extra credit never fails a run, here as in the exit code.
    ++suite.skipped;
    body = verdict("skipped", "", message, text);
  } else {
    ++suite.failures;
    body = verdict("failure", status_name(check.status), message, text);
  }
  add_case(suite, result.assignment + "." + check.id.substr(0, check.id.find('.')), check.id,
           path_of(result, check.finding.location), body);
}

}  // namespace

std::string junit_report(const Result& result) {
  Suite suite;
  if (result.status != ResultStatus::graded) {
    ++suite.errors;
    const Location location =
        result.diagnostics.empty() ? Location() : result.diagnostics.front().location;
    add_case(suite, result.assignment, "submission", path_of(result, location),
             verdict("error", status_name(result.status), result.message, text_report(result)));
  }
  for (const CheckResult& check : result.checks) {
    add_check(suite, result, check);
  }
  const Html counts =
      html(R"(tests="{}" failures="{}" errors="{}")", suite.tests, suite.failures, suite.errors);
  return html(R"(<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="{0}" {1}>
  <testsuite name="{0}" {1} skipped="{2}" time="0">
{3}    <system-out>{4}</system-out>
  </testsuite>
</testsuites>
)",
              title_of(result), counts, suite.skipped, suite.cases,
              abridge(fmt::format("{}\n{}\n{}", score_text(result), join(verdict_of(result), "\n"),
                                  remarks_text(result)),
                      text_bytes))
      .markup;
}

}  // namespace gradekit
