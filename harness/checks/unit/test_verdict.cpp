// From what one test's process reported to its outcome.

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "harness/checks/unit/test_program.hpp"
#include "harness/model/failure_text.hpp"
#include "harness/source/source_tree.hpp"
#include "harness/util/digest.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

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

// The memory check shows this finding too, so it must tell of both.
Outcome with_memory_error(const Outcome& failed, Outcome error) {
  Finding& finding = error.finding;
  finding.message = failed.finding.message + ' ' + finding.message;
  finding.details = trim(failed.finding.details + '\n' + finding.details);
  error.status = failed.status;
  error.symptom = failed.symptom;
  return error;
}

// Then a test may fail for being slow.
bool reads_clock(const Build& build) {
  return std::ranges::any_of(build.imports, [](const std::string& symbol) {
    return contains(symbol, "clock") ||
           mentions("time times gettimeofday getrusage timespec_get alarm", symbol);
  });
}

// A run that was cut short is in a loop which has hung in the optimised build too.
bool may_pass_if_optimised(const std::optional<Fault>& fault) {
  return fault && !fault->was_cut_short &&
         (fault->status() == CheckStatus::timed_out || fault->cause == FaultCause::stack ||
          fault->cause == FaultCause::memory);
}

}  // namespace

// A home-made framework does not say, so it is the first line with the test's name.
Location TestProgram::start_of(const std::string& test, const Report& report) const {
  if (!m_file.framework.is_home_made()) {
    const Event* began = report.find("began");
    return began != nullptr ? began->location : Location();
  }
  const std::vector<std::string> lines = split_lines(m_file.files.at(m_file.name));
  const auto found =
      std::ranges::find_if(lines, [&](const std::string& line) { return mentions(line, test); });
  return {m_file.name, found == lines.end() ? 0 : static_cast<int>(found - lines.begin()) + 1};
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
    if (shown.size() < most_shown) {
      shown.push_back(diagnostic_text(
          {event.location, without_test_folder(abridge(trim(event.text), longest_message))}));
    }
  }
  outcome.finding.details = join(shown, "\n");
  return outcome;
}

// For a test that neither failed an assertion that we know of, nor crashed.
std::optional<Outcome> TestProgram::judge_ending(const std::string& test,
                                                 const Report& report) const {
  const ProgramRun& run = report.result.run;
  const std::string& passed_text = m_file.framework.passed_text;
  const std::string failed = fmt::format("The test {} failed.", test);
  if (const Event* skipped = report.find("skipped")) {
    return failure(fmt::format("The test {} skipped itself, which is not a pass.", test),
                   abridge(skipped->text, longest_message));
  }
  if (report.find("no main") != nullptr) {
    return not_built("The test " + test, "It has no main.");
  }
  if (report.find("failed") != nullptr) {
    Outcome outcome = failure(failed);
    if (report.find("began") == nullptr) {
      outcome = failure(fmt::format("The test {} does not exist with your code.", test));
      outcome.missing = true;
    }
    return outcome;
  }
  const Event* returned = report.find("returned");
  // A home-made framework may end by calling exit. Then its own words tell how the test went.
  const bool says_passed = !passed_text.empty() && contains(run.output + run.errors, passed_text);
  if (report.find("passed") == nullptr && returned == nullptr && !says_passed) {
    const bool may_be_framework = m_file.framework.is_plain() && run.exit_code != 0;
    Outcome outcome =
        failure(fmt::format("{} exit({}) before the test {} was over.",
                            may_be_framework ? "Something called" : "Your code called",
                            run.exit_code, test),
                may_be_framework ? printed(run) : "");
    outcome.status = may_be_framework ? CheckStatus::failed : CheckStatus::crashed;
    return outcome;
  }
  // A bare rc::check only prints its counterexample.
  if (const std::size_t at = run.errors.find("Falsifiable after "); at != std::string::npos) {
    return failure(failed, abridge(trim(run.errors.substr(at)), longest_message));
  }
  if (run.exit_code != 0 || (returned != nullptr && returned->location.line != 0) ||
      (!passed_text.empty() && !says_passed)) {
    Outcome outcome = failure(failed, printed(run));
    outcome.symptom = digest_of(failed, outcome.finding.details);
    if (const int code = returned != nullptr ? returned->location.line : run.exit_code; code != 0) {
      std::string& details = outcome.finding.details;
      details += fmt::format("{}It ended with exit code {}.", details.empty() ? "" : "\n", code);
    }
    return outcome;
  }
  return std::nullopt;
}

Outcome TestProgram::outcome_of_fault(const Fault& fault, const std::string& where) const {
  std::vector<Outcome> crash = {outcome_of(fault, where)};
  crash.front().symptom += fault.kind();
  crash.front().place.is_test = true;
  // The report shows the earlier hang for which this one was cut short.
  if (!fault.was_cut_short) {
    m_environment.locate_crashes(m_build, crash);
  }
  return crash.front();
}

// Nothing if it passed.
std::optional<Outcome> TestProgram::judge(const std::string& test, const Report& report) const {
  if (const Event* stopped = report.find("not built")) {
    const auto cause = static_cast<std::size_t>(stopped->location.line);
    if (cause < m_not_built.size()) {
      return not_built("The test " + test,
                       without_test_folder(diagnostic_text(m_not_built[cause])));
    }
  }
  const auto& fault = report.result.fault;
  const bool has_failed = report.find("failure") != nullptr;
  if (has_failed && !(fault && fault->memory_error)) {
    Outcome outcome = explain_failures(test, report);
    outcome.cause = fault && fault->cause == FaultCause::assertion ? fault->cause : outcome.cause;
    return outcome;
  }
  if (fault) {
    const Outcome crash = outcome_of_fault(*fault, "the test " + test);
    return has_failed ? with_memory_error(explain_failures(test, report), crash) : crash;
  }
  return judge_ending(test, report);
}

TestProgram TestProgram::without_leak_check() const {
  TestProgram copy = *this;
  copy.m_build.executable.checks_leaks = copy.m_build.executable.must_release_all = false;
  return copy;
}

Outcome TestProgram::run(const std::string& test, std::uint64_t seed,
                         TimeoutBudget& timeouts) const {
  if (!m_build.failure.empty()) {
    Outcome outcome = not_built(m_file.name, failure_text(m_first_build));
    const std::vector<Diagnostic>& errors = m_first_build.diagnostics;
    if (!errors.empty() && m_solution.contains(errors.front().location.file)) {
      outcome.finding.location = errors.front().location;
    }
    return outcome;
  }
  if (m_file.framework.results.is_given()) {
    return m_reported->get([&] { return judge_reported_tests(seed); }).at(test);
  }
  // A test that is slow only without optimisation has not hung, and leaves no trace in the budget.
  TimeoutBudget tentative = timeouts;
  const Report report = ask(test, seed, tentative);
  std::optional<Outcome> outcome = judge(test, report);
  if (m_way == TestBuild::quick &&
      (may_pass_if_optimised(report.result.fault) ||
       (outcome && !report.result.fault && !outcome->missing && reads_clock(m_build)))) {
    Outcome optimised =
        m_optimised
            ->get([&] {
              return TestProgram(m_environment, m_file, m_solution, TestBuild::optimised);
            })
            .run(test, seed, timeouts);
    if (optimised.status == CheckStatus::timed_out) {
      timeouts.add_loops_of(tentative);
    }
    return optimised;
  }
  timeouts = tentative;
  // A test that stops at a failure never comes to free what it holds. That is no leak of the
  // student's.
  if (outcome && is_leak(outcome->cause) && outcome->cause != FaultCause::leak_at_exit &&
      (report.find("failure") == nullptr || report.find("stopped") != nullptr)) {
    Outcome unchecked = without_leak_check().run(test, seed, timeouts);
    if (unchecked.status != CheckStatus::passed) {
      unchecked.leak_search = LeakSearch::unclear;
      return unchecked;
    }
  }
  if (!outcome) {
    outcome = {.status = CheckStatus::passed, .share = 1};
  } else if (!outcome->missing) {
    const Event* first_failure = report.find("failure");
    outcome->finding.call = source_of(
        start_of(test, report), first_failure != nullptr ? first_failure->location : Location());
  }
  outcome->needs_person = m_build.needs_person;
  return *outcome;
}

}  // namespace gradekit
