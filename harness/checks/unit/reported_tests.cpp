// A suite with `results`: its program runs once, and tells of each test itself.

#include <algorithm>

#include "harness/checks/unit/test_program.hpp"
#include "harness/results/tally.hpp"
#include "harness/util/digest.hpp"

namespace gradekit {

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
  const Report report = ask("", seed, timeouts);
  const Tally tally = tally_tests(m_file.tests, tests_reported_in(report));
  const auto& tests = tally.tests;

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
  const bool needs_words = report.result.fault || charged->verdict == Verdict::missing ||
                           (charged->verdict == Verdict::passed && says_it_failed);
  std::optional<Outcome> ending = needs_words ? judge(charged->name, report) : std::nullopt;
  if (!ending && charged->verdict == Verdict::passed && says_it_failed) {
    ending = {
        .status = CheckStatus::failed,
        .finding = {
            .message = "The tests reported a failure besides their results.",
            .details = tally.other_failures.empty() ? "" : tally.other_failures.front().message}};
  }

  if (ending && is_leak(ending->cause) && charged->verdict == Verdict::failed) {
    ending->finding.message = charged->what() + " Memory was left at the end of the tests, too.";
    ending->finding.details = charged->message;
    ending->finding.advice =
        "A test that fails may stop before it frees what it holds. Mend the failures first, and "
        "see whether the leak stays.";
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
  }
  return outcomes;
}

}  // namespace gradekit
