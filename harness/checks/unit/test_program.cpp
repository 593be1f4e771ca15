#include "harness/checks/unit/test_program.hpp"

#include <algorithm>
#include <cstdlib>
#include <random>

#include "harness/checks/unit/unbuildable.hpp"
#include "harness/model/failure_text.hpp"
#include "harness/sandbox/fault_kind.hpp"
#include "harness/util/digest.hpp"
#include "harness/util/error.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

constexpr std::size_t longest_message = 1200;

// As the instructor names their files.
std::string without_test_folder(std::string_view text) {
  return replace_all(replace_all(text, "./" + std::string(test_folder), ""), test_folder, "");
}

std::string own_path(const std::string& path) {
  const std::size_t at = path.rfind(test_folder);
  return at == std::string::npos
             ? ""
             : fs::path(path.substr(at + test_folder.size())).lexically_normal().string();
}

bool is_disabled(const std::string& test) {
  return test.starts_with("DISABLED_") || contains(test, ".DISABLED_") ||
         contains(test, "/DISABLED_") || test.starts_with("GoogleTestVerification.");
}

Outcome failure(const std::string& message, std::string details = "") {
  return {.status = CheckStatus::failed,
          .finding = {.message = message, .details = std::move(details)},
          .symptom = message};
}

// Any number of mistakes end this way, so it has no symptom.
Outcome not_built(const std::string& what, std::string details) {
  return {.status = CheckStatus::failed,
          .finding = {.message = what + " does not build with your code.",
                      .details = std::move(details)},
          .missing = true};
}

}  // namespace

TestProgram::TestProgram(const Workshop& workshop, const FileSet& framework, const TestFile& file,
                         const FileSet& solution)
    : m_workshop(workshop), m_file(file) {
  TestSuite suite = make_suite(file, framework, solution, workshop.specification().build.course);
  m_build = workshop.build(solution, &suite);
  m_first_build = m_build;
  for (auto& [place, message, excerpt] : m_first_build.diagnostics) {
    for (std::string* text : {&place.file, &message, &excerpt}) {
      *text = without_test_folder(*text);
    }
  }
  // An error in a template shows only at its first use, so one round may not be enough.
  constexpr int most_rounds = 5;
  for (int round = 0;
       round < most_rounds && set_aside_unbuildable(suite, m_build.test_errors, m_not_built);
       ++round) {
    m_build = workshop.build(solution, &suite);
  }
}

const TestProgram::Event* TestProgram::Report::find(std::string_view kind) const {
  const auto found = std::ranges::find(events, kind, &Event::kind);
  return found == events.end() ? nullptr : &*found;
}

TestProgram::Report TestProgram::ask(const std::string& test, std::uint64_t seed,
                                     TimeoutBudget& timeouts) const {
  // Each event starts with this, so that stray writes to the channel cannot pass for one.
  std::random_device random;
  const std::string tag = fmt::format("{:08x}{:08x}", random(), random());
  Invocation invocation{.files = m_file.data};
  if (m_file.run_in != ".") {
    invocation.files.emplace(m_file.run_in + "/.keep", "");
  }
  const std::string request =
      join({tag, test, fmt::format("seed={}", seed), m_file.run_in, ""}, std::string(1, '\0'));
  const ProgramRunner runner = m_workshop.runner(m_build, timeouts);
  Report report{runner.run(invocation, {.may_fork = true, .channel_input = request, .name = test})};

  constexpr std::size_t fields_in_event = 4;
  std::string_view rest = report.result.channel;
  for (std::size_t at = rest.find(tag); at != std::string_view::npos; at = rest.find(tag)) {
    rest.remove_prefix(at + tag.size());
    std::vector<std::string> fields;
    for (std::size_t end = 0;
         fields.size() < fields_in_event && (end = rest.find('\0', 1)) != std::string_view::npos;) {
      fields.emplace_back(rest.substr(1, end - 1));
      rest.remove_prefix(end);
    }
    if (fields.size() == fields_in_event) {
      report.events.push_back(
          {fields[0], fields[1], {own_path(fields[2]), std::atoi(fields[3].c_str())}});
    }
  }
  return report;
}

std::vector<std::string> TestProgram::list_tests(
    const std::vector<std::string>& other_files) const {
  if (!m_first_build.failure.empty()) {
    throw Error("{} does not build with the reference. {}", m_file.name,
                failure_text(m_first_build));
  }
  TimeoutBudget timeouts;
  const Report report = ask("", 0, timeouts);
  if (report.find("listed") == nullptr) {
    const auto& fault = report.result.fault;
    throw Error(
        "{}, built with the reference, never reaches RUN_ALL_TESTS: {}\n{}", m_file.name,
        fault ? fault->what : fmt::format("it exits with code {}", report.result.run.exit_code),
        fault ? fault->details : abridge(trim(report.result.run.errors), longest_message));
  }
  std::vector<std::string> tests;
  for (const Event& event : report.events) {
    if (event.kind == "test" && !is_disabled(event.text) &&
        std::ranges::count(other_files, event.location.file) == 0) {
      tests.push_back(event.text);
    }
  }
  return tests;
}

// The test's lines down to the one that failed, or its first lines if that is elsewhere.
std::string TestProgram::source_of(const Location& test, const Location& failure) const {
  constexpr int most_lines = 14;
  const auto file = m_file.files.find(test.file);
  if (file == m_file.files.end() || test.line < 1) {
    return "";
  }
  const std::vector<std::string> lines = split_lines(file->second);
  std::vector<std::string> shown;
  for (int line = test.line; line <= std::ssize(lines); ++line) {
    const std::string& text = shown.emplace_back(lines[static_cast<std::size_t>(line) - 1]);
    const bool past_failure = failure.file == test.file && failure.line > test.line &&
                              line >= failure.line && contains(text, ";");
    const bool ends_test = line == test.line ? trim(text).ends_with('}') : text.starts_with('}');
    if (past_failure || ends_test) {
      break;
    }
  }
  if (std::ssize(shown) > most_lines) {
    shown.erase(shown.begin() + 2, shown.end() - (most_lines - 2));
    shown[1] = "  ...";
  }
  return join(shown, "\n");
}

Outcome TestProgram::explain_failures(const std::string& test, const Report& report) const {
  constexpr std::size_t most_shown = 2;
  Outcome outcome = failure(fmt::format("The test {} failed.", test));
  std::vector<std::string> shown;
  for (const Event& event : report.events) {
    if (event.kind != "failure") {
      continue;
    }
    outcome.symptom = digest_of(outcome.symptom, event.text);
    const Location& place = event.location;
    if (shown.size() < most_shown) {
      shown.push_back((place.file.empty() ? "" : fmt::format("{}:{}: ", place.file, place.line)) +
                      without_test_folder(abridge(trim(event.text), longest_message)));
    }
  }
  outcome.finding.details = join(shown, "\n");
  return outcome;
}

Outcome TestProgram::run(const std::string& test, std::uint64_t seed,
                         TimeoutBudget& timeouts) const {
  if (!m_build.failure.empty()) {
    return not_built(m_file.name, failure_text(m_first_build));
  }
  const Report report = ask(test, seed, timeouts);
  if (const Event* stopped = report.find("not built")) {
    const auto cause = static_cast<std::size_t>(stopped->location.line);
    if (cause < m_not_built.size()) {
      return not_built("The test " + test,
                       without_test_folder(diagnostic_text(m_not_built[cause])));
    }
  }
  const ProgramRun& run = report.result.run;
  const Event* began = report.find("began");
  const Event* first_failure = report.find("failure");
  // A bare rc::check only prints its counterexample.
  const std::size_t falsified = run.errors.find("Falsifiable after ");
  std::vector<Outcome> outcomes(1);
  Outcome& outcome = outcomes.front();
  if (first_failure != nullptr) {
    outcome = explain_failures(test, report);
  } else if (report.result.fault) {
    outcome = outcome_of(*report.result.fault, "the test " + test);
    outcome.symptom += kind_of(*report.result.fault);
    m_workshop.locate_crashes(m_build, outcomes);
  } else if (const Event* skipped = report.find("skipped")) {
    outcome = failure(fmt::format("The test {} skipped itself, which is not a pass.", test),
                      abridge(skipped->text, longest_message));
  } else if (report.find("failed") != nullptr) {
    outcome = failure(fmt::format("The test {} {}.", test,
                                  began != nullptr ? "failed" : "does not exist with your code"));
  } else if (report.find("passed") == nullptr) {
    outcome = failure(
        fmt::format("Your code called exit({}) before the test {} was over.", run.exit_code, test));
    outcome.status = CheckStatus::crashed;
  } else if (falsified != std::string::npos || run.exit_code != 0) {
    outcome = failure(fmt::format("The test {} failed.", test),
                      abridge(trim(falsified != std::string::npos ? run.errors.substr(falsified)
                                                                  : run.output + run.errors),
                              longest_message));
  } else {
    return {.status = CheckStatus::passed, .share = 1};
  }
  if (began != nullptr && !outcome.missing) {
    outcome.finding.call =
        source_of(began->location, first_failure != nullptr ? first_failure->location : Location());
  }
  return outcome;
}

}  // namespace gradekit
