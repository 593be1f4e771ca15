// A suite with `results`: its program runs once, and tells of each test itself.

#include <algorithm>
#include <set>

#include "harness/checks/unit/test_program.hpp"
#include "harness/results/tally.hpp"
#include "harness/toolchain/symbols.hpp"
#include "harness/util/digest.hpp"

namespace gradekit {
namespace {

// Those that were not allocated within a function that has a failed test's name. Such a test may
// have stopped before it came to free them.
std::vector<CallStack> leaks_of_other_tests(const Binutils& binutils, const Build& build,
                                            std::vector<CallStack> leaks, const Tally& tally) {
  std::set<std::uint64_t> addresses;
  for (const CallStack& stack : leaks) {
    addresses.insert(stack.begin(), stack.end());
  }
  auto calls = binutils.calls_at(build.executable.path, addresses);
  const auto is_failed_test = [&](const Binutils::Call& call) {
    return std::ranges::any_of(tally.tests, [&](const TalliedTest& test) {
      return test.verdict == TalliedTest::Verdict::failed && test.name == last_name(call.symbol);
    });
  };
  std::erase_if(leaks, [&](const CallStack& stack) {
    return std::ranges::any_of(stack, [&](std::uint64_t address) {
      return std::ranges::any_of(calls[address], is_failed_test);
    });
  });
  return leaks;
}

}  // namespace

std::vector<ReportedTest> TestProgram::tests_reported_in(const Report& report) const {
  const ResultFormat& format = m_file.framework.results;
  const ProgramRun& run = report.result.run;
  if (format.file.empty()) {
    return read_reported_tests(format, run.output + '\n' + run.errors);
  }
  const auto file = run.files.find((fs::path(m_file.run_in) / format.file).lexically_normal());
  return read_reported_tests(format, file == run.files.end() ? "" : file->second);
}

std::map<std::string, Outcome> TestProgram::judge_reported_tests(std::uint64_t seed) const {
  using Verdict = TalliedTest::Verdict;
  TimeoutBudget timeouts;
  Report report = ask("", seed, timeouts);
  const Tally tally = tally_tests(m_file.tests, tests_reported_in(report));
  const auto& tests = tally.tests;
  std::optional<Fault>& fault = report.result.fault;
  if (fault && !fault->leaks.empty()) {
    const auto leaks =
        leaks_of_other_tests(m_environment.compiler().binutils(), m_build, fault->leaks, tally);
    if (leaks.empty()) {
      auto outcomes = without_leak_check().judge_reported_tests(seed);
      for (auto& [name, outcome] : outcomes) {
        outcome.leak_search = LeakSearch::unclear;
      }
      return outcomes;
    }
    fault->stack = leaks.front();
  }

  // How the program ended is charged to the first test without a result, or else to one that has
  // failed anyway, or else to the last.
  auto charged = std::ranges::find(tests, Verdict::missing, &TalliedTest::verdict);
  if (charged == tests.end()) {
    charged = std::ranges::find(tests, Verdict::failed, &TalliedTest::verdict);
  }
  charged = charged == tests.end() ? std::prev(charged) : charged;
  const Event* returned = report.find("returned");
  const bool says_it_failed = report.result.run.exit_code != 0 || !tally.other_failures.empty() ||
                              (returned != nullptr && returned->location.line != 0);
  const bool is_cut_short = charged->verdict == Verdict::missing;
  std::optional<Outcome> ending;
  if (fault && !is_cut_short && report.find("failure") == nullptr) {
    ending = outcome_of_fault(*fault, "the tests");
  } else if (fault || is_cut_short || (charged->verdict == Verdict::passed && says_it_failed)) {
    ending = judge(charged->name, report);
  }
  if (!ending && charged->verdict == Verdict::passed && says_it_failed) {
    ending = {
        .status = CheckStatus::failed,
        .finding = {
            .message = "The tests reported a failure besides their results.",
            .details = tally.other_failures.empty() ? "" : tally.other_failures.front().message}};
  }

  if (ending && is_leak(ending->cause) && charged->verdict == Verdict::failed) {
    ending->finding.message.insert(0, charged->what() + ' ');
    ending->finding.details = charged->message;
    ending->finding.advice.insert(
        0,
        "Mend the failures first, as a test that fails may stop before it frees what it holds. ");
  }

  std::map<std::string, Outcome> outcomes;
  for (const TalliedTest& test : tests) {
    Outcome& outcome = outcomes[test.name];
    if (ending && (&test == &*charged || test.verdict == Verdict::missing)) {
      outcome = *ending;
    } else if (test.verdict == Verdict::passed) {
      outcome = {.status = CheckStatus::passed, .share = 1};
    } else {
      outcome = {.status = CheckStatus::failed,
                 .finding = {.message = test.what(), .details = test.message},
                 .symptom = digest_of(test.name, test.message)};
    }
    outcome.needs_person = m_build.needs_person;
    if (fault && fault->status() == CheckStatus::timed_out) {
      outcome.leak_search = LeakSearch::never_reached;
    }
  }
  return outcomes;
}

}  // namespace gradekit
