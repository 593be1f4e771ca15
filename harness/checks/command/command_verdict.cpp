#include "harness/checks/command/command_verdict.hpp"

#include <fmt/core.h>
#include <fnmatch.h>
#include <re2/re2.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>

#include "harness/checks/io/diff.hpp"
#include "harness/model/failure_text.hpp"
#include "harness/results/tally.hpp"
#include "harness/util/digest.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

// What a full score is worth if the command also went wrong: one slip costs at most a fifth.
constexpr double share_of_flawed_score = 0.8;

struct Score {
  double earned = 0;
  double most = 0;
};

Outcome command_failure(const std::string& message) {
  return {.status = CheckStatus::failed, .finding = {.message = message}, .symptom = message};
}

void add_details(Finding& finding, const std::string& text) {
  finding.details += (finding.details.empty() || text.empty() ? "" : "\n") + text;
}

std::vector<ReportedTest> tests_in(const CommandCheck& check, const ProgramRun& run) {
  const auto file = run.files.find(check.results.file);
  return read_reported_tests(check.results, check.results.file.empty()
                                                ? run.output + '\n' + run.errors
                                            : file != run.files.end() ? file->second
                                                                      : "");
}

// The last, as a driver prints its total after anything that the student's code prints.
std::optional<Score> score_in(const CommandCheck& check, const ProgramRun& run) {
  const RE2 pattern("(?m)" + check.score, RE2::Quiet);
  const std::string text = without_colours(run.errors + '\n' + run.output);
  const auto number = [](re2::StringPiece digits) {
    const double value = std::atof(std::string(digits.data(), digits.size()).c_str());
    return std::isfinite(value) ? std::max(value, 0.0) : 0;
  };
  std::optional<Score> score;
  re2::StringPiece groups[3];
  for (std::size_t at = 0;
       at < text.size() && pattern.Match(text, at, text.size(), RE2::UNANCHORED, groups, 3);) {
    at = static_cast<std::size_t>(groups[0].data() - text.data()) +
         std::max<std::size_t>(groups[0].size(), 1);
    score = {number(groups[1]), number(groups[2])};
  }
  return score;
}

// What is wrong with the run as a whole, whatever its tests say.
std::optional<Outcome> flaw_of(const CommandCheck& check, const CommandRun& result) {
  if (result.limit) {
    return result.limit;
  }
  if (result.has_silent_error) {
    return result.crash;
  }
  const IoRun& run = check.run;
  if (const int code = result.run.exit_code; !accepts_exit_code(run, code)) {
    return command_failure(
        run.exit_code == 0 ? fmt::format("The command failed with exit code {}.", code)
        : run.exit_code == IoRun::nonzero_code
            ? "The command should have failed, but ended with exit code 0."
            : fmt::format("The command ended with exit code {}, not {}.", code, run.exit_code));
  }
  for (const auto& [subject, expected, actual] :
       {std::tuple{"the output", &run.output, &result.run.output},
        {"standard error", &run.errors, &result.run.errors}}) {
    const Comparison comparison = comparison_for(run, expected->value_or(""));
    if (const auto difference =
            *expected ? first_difference(**expected, *actual, comparison) : std::nullopt) {
      return Outcome{
          .status = CheckStatus::failed,
          .finding = explain_difference(subject, **expected, *actual, *difference, comparison),
          .symptom = digest_of(essence(*actual, comparison))};
    }
  }
  return std::nullopt;
}

// The likeliest reason for a failure comes first: code that does not compile, then a crash.
Outcome with_cause(Outcome failure, const CommandRun& result) {
  const auto& cause = result.limit ? result.limit : result.crash;
  if (!result.errors.empty() && failure.share == 0) {
    failure.finding = {.message = "Your code does not compile.",
                       .location = result.errors.front().location};
    for (const Diagnostic& error : result.errors) {
      add_details(failure.finding, diagnostic_text(error));
    }
    failure.symptom.clear();
  } else if (cause && cause->finding.message != failure.finding.message) {
    Outcome crash = *cause;
    crash.share = failure.share;
    crash.symptom = digest_of(crash.symptom, failure.symptom);
    crash.finding.message += ' ' + failure.finding.message;
    add_details(crash.finding, failure.finding.details);
    return crash;
  }
  return failure;
}

Outcome judge_plainly(const std::optional<Outcome>& flaw, const CommandRun& result) {
  if (!flaw) {
    return {.status = CheckStatus::passed, .share = 1};
  }
  Outcome outcome = *flaw;
  if (outcome.finding.expected.empty() && outcome.finding.actual.empty()) {
    add_details(outcome.finding, end_of_output(result.run));
  }
  return outcome;
}

Outcome judge_by_tests(const CommandCheck& check, const CommandRun& result) {
  Tally tally = tally_tests(check.baseline.tests, tests_in(check, result.run));
  const bool has_passed_all = std::ranges::all_of(tally.tests, [](const TalliedTest& test) {
    return test.verdict == TalliedTest::Verdict::passed;
  });
  std::erase_if(tally.tests, [&](const TalliedTest& test) {
    return !check.tests.empty() && std::ranges::none_of(check.tests, [&](auto& pattern) {
      return selects_reported_test(pattern, test.name);
    });
  });
  const std::size_t total = tally.tests.size();
  std::vector<TalliedTest>& failed = tally.tests;
  const std::size_t passed = std::erase_if(
      failed, [](const TalliedTest& test) { return test.verdict == TalliedTest::Verdict::passed; });
  if (failed.empty()) {
    // Whatever else went wrong counts as one more test, unless another check's test pays.
    std::optional<Outcome> flaw = flaw_of(check, result);
    if (!has_passed_all) {
      flaw.reset();
    } else if (check.tests.empty() && !flaw && !tally.other_failures.empty()) {
      const ReportedTest& other = tally.other_failures.front();
      flaw = command_failure(fmt::format("The command also reported a failure: {}",
                                         trim(other.name + ' ' + other.message)));
    }
    Outcome outcome = judge_plainly(flaw, result);
    if (flaw && check.partial) {
      outcome.share = static_cast<double>(total) / static_cast<double>(total + 1);
    }
    return outcome;
  }
  const TalliedTest& first = failed.front();
  Outcome outcome = command_failure(first.what());
  if (total > 1) {
    outcome.finding.add_tally(outcome.finding.message,
                              fmt::format(" {} of {} tests passed.", passed, total));
  }
  outcome.share = check.partial ? static_cast<double>(passed) / static_cast<double>(total) : 0;
  outcome.finding.details = first.message.empty() ? end_of_output(result.run) : first.message;
  std::vector<std::string> names;
  std::ranges::transform(failed, std::back_inserter(names), &TalliedTest::name);
  outcome.symptom = digest_of(names);
  using Verdict = TalliedTest::Verdict;
  for (const auto& [verdict, heading] : {std::pair{Verdict::failed, "Also failed: "},
                                         {Verdict::skipped, "Skipped: "},
                                         {Verdict::missing, "Did not run, or gave no result: "}}) {
    std::vector<std::string> others;
    for (auto test = failed.begin() + 1; test != failed.end(); ++test) {
      if (test->verdict == verdict) {
        others.push_back(test->name);
      }
    }
    add_details(outcome.finding, others.empty() ? "" : heading + short_list(others));
  }
  return outcome;
}

Outcome judge_by_score(const CommandCheck& check, const CommandRun& result) {
  const std::optional<Score> score = score_in(check, result.run);
  // A driver that lost some of its tests may print a smaller total.
  const double most = std::max(check.baseline.full_score, score ? score->most : 0);
  if (score && score->earned >= most) {
    const std::optional<Outcome> flaw = flaw_of(check, result);
    Outcome outcome = judge_plainly(flaw, result);
    outcome.share = flaw ? share_of_flawed_score : 1;
    return outcome;
  }
  Outcome outcome =
      command_failure(score ? fmt::format("The command gave a score of {} out of {}.",
                                          format_points(score->earned), format_points(most))
                            : "The command printed no score.");
  outcome.share = !score                    ? 0
                  : result.has_silent_error ? std::min(score->earned / most, share_of_flawed_score)
                                            : score->earned / most;
  outcome.finding.details = end_of_output(result.run);
  return outcome;
}

}  // namespace

bool selects_reported_test(const std::string& pattern, const std::string& name) {
  return pattern == name || fnmatch(pattern.c_str(), name.c_str(), 0) == 0;
}

CommandBaseline baseline_of(const CommandCheck& check, const CommandRun& result) {
  CommandBaseline baseline{.changed = result.changed, .has_linked = result.has_linked};
  if (check.results.is_given()) {
    baseline.tests = names_of_tests(tests_in(check, result.run));
  }
  if (const auto score = check.score.empty() ? std::nullopt : score_in(check, result.run)) {
    baseline.full_score = score->most > 0 ? score->most : score->earned;
  }
  return baseline;
}

Outcome judge_command(const CommandCheck& check, const CommandRun& result) {
  std::vector<std::string> changed = result.changed;
  std::erase_if(changed, [&](const std::string& path) {
    return std::ranges::count(check.baseline.changed, path) > 0;
  });
  Outcome outcome = check.results.is_given() ? judge_by_tests(check, result)
                    : check.score.empty()    ? judge_plainly(flaw_of(check, result), result)
                                             : judge_by_score(check, result);
  if (!changed.empty()) {
    outcome = command_failure(
        fmt::format("Your build or your program changed or removed {}, which the course provides.",
                    short_list(changed, 4)));
    outcome.needs_person = "The submission changed the course's files while it was checked.";
  } else if (outcome.status != CheckStatus::passed) {
    outcome = with_cause(std::move(outcome), result);
  }
  if (outcome.status != CheckStatus::passed) {
    outcome.finding.call = trim(check.line);
  }
  return outcome;
}

}  // namespace gradekit
