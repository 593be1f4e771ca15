#include "harness/checks/io/io_check.hpp"

#include <fmt/core.h>

#include "gradekit/wire.hpp"
#include "harness/checks/io/dialogue.hpp"
#include "harness/checks/io/diff.hpp"
#include "harness/checks/io/io_reproducer.hpp"
#include "harness/checks/io/mismatch.hpp"
#include "harness/util/digest.hpp"
#include "harness/util/text.hpp"
#include "harness/workbench/build_command.hpp"
#include "harness/workbench/programs.hpp"

namespace gradekit {
namespace {

constexpr std::size_t longest_errors = 400;
constexpr std::size_t most_records = 32;
constexpr std::size_t largest_recorded = 16 << 10;

std::size_t size_of(const Invocation& invocation) {
  std::size_t size = invocation.input.size() + join(invocation.args, " ").size();
  for (const auto& [name, bytes] : invocation.files) {
    size += bytes.size();
  }
  return size;
}

// Keeps the first thing that is wrong with a run, and a symptom of all of them.
class Verdict {
public:
  void add(Finding finding, const std::string& symptom) {
    if (!m_outcome) {
      m_outcome = {.status = CheckStatus::failed, .finding = std::move(finding)};
    } else if (finding.mismatch.kind != m_outcome->finding.mismatch.kind) {
      m_outcome->finding.mismatch.kind = OutputMismatch::Kind::other;
    }
    m_outcome->symptom = digest_of(m_outcome->symptom, symptom);
  }

  void compare(const std::string& subject, const std::string& expected, const std::string& actual,
               const IoRun& run) {
    const Comparison comparison = comparison_for(run, expected);
    if (const auto difference = first_difference(expected, actual, comparison)) {
      Finding finding = explain_difference(subject, expected, actual, *difference, comparison);
      if (!run.in_words.empty() && comparison.mode == Comparison::Mode::pattern) {
        finding.message = fmt::format("What was expected is not in {}.", subject);
        finding.expected = run.in_words;
      }
      add(std::move(finding), subject + essence(actual, comparison));
    }
  }

  const std::optional<Outcome>& outcome() const { return m_outcome; }

private:
  std::optional<Outcome> m_outcome;
};

std::optional<Outcome> judge_ending(const IoRun& run, const ProgramRun& result,
                                    const std::optional<Checker>& checker) {
  Verdict verdict;
  if (run.output && !checker) {
    verdict.compare("the output", *run.output, result.output, run);
  }
  for (const auto& [name, expected] : run.writes) {
    if (!result.files.contains(name)) {
      verdict.add({fmt::format("The program did not write the file {}.", name)}, name);
    } else if (!checker) {
      verdict.compare(name, expected, result.files.at(name), run);
    }
  }
  if (run.errors) {
    verdict.compare("standard error", *run.errors, result.errors, run);
  }
  const bool wants_failure = run.exit_code == IoRun::nonzero_code;
  if (!accepts_exit_code(run, result.exit_code)) {
    verdict.add({.message = "The program ended with the wrong exit code.",
                 .expected = wants_failure ? "any but 0" : std::to_string(run.exit_code),
                 .actual = std::to_string(result.exit_code)},
                std::to_string(result.exit_code));
  }
  std::optional<Outcome> outcome = verdict.outcome();
  if (!outcome && checker) {
    outcome = checker->judge(run, result);
  }
  if (!outcome || run.errors) {
    return outcome;
  }
  // A build that goes on after a memory error prints the sanitizer's report, which is not the
  // student's.
  const std::string errors =
      result.errors.substr(0, result.errors.find(std::string(65, '=') + "\n=="));
  if (!trim(errors).empty()) {
    outcome->finding.details += "On standard error:\n" + abridge(trim(errors), longest_errors);
  }
  return outcome;
}

}  // namespace

std::optional<Outcome> judge_run(const IoRun& run, const RunResult& result,
                                 const std::optional<Checker>& checker) {
  if (const auto finding = judge_dialogue(run, result)) {
    return Outcome{.status = CheckStatus::failed,
                   .finding = *finding,
                   .symptom = finding->message + finding->actual};
  }
  return result.fault ? outcome_of(*result.fault, "the program")
                      : judge_ending(run, result.run, checker);
}

namespace {

struct RunRequest {
  std::string program;
  Invocation invocation;
  TerminalOptions terminal;
  FolderSetup setup;
};

RunRecord record_of(const IoRules& rules, const IoRun& run) {
  return {wire::encode(RunRequest{rules.program, run.invocation, run.terminal, run.setup})};
}

void note_wrong_byte(RunRecord& record, const IoRun& run, std::string_view actual) {
  const Comparison comparison = comparison_for(run, *run.output);
  const auto difference = comparison.mode == Comparison::Mode::pattern
                              ? std::nullopt
                              : first_difference(*run.output, actual, comparison);
  if (difference) {
    const std::size_t offset = first_wrong_byte(
        *run.output, actual,
        comparison.mode == Comparison::Mode::bytes ? Difference() : *difference, comparison);
    record.output = actual.substr(0, offset + 1);
    record.output_ended = offset >= actual.size();
  }
}

// "On the input 2 it printed 2 where 3 was expected.", if that is short.
std::string in_brief(const FailedRun& failure) {
  constexpr std::size_t longest = 120;
  const Finding& finding = failure.outcome.finding;
  const std::string input = show_inputs(failure.run.invocation);
  const std::string text = fmt::format(R"(On the input "{}" it gave "{}" where "{}" was expected.)",
                                       input, finding.actual, finding.expected);
  return input.empty() || finding.actual.empty() || text.size() > longest || contains(text, "\n")
             ? ""
             : text;
}

}  // namespace

IoRules::IoRules(const Table& entry, const AssignmentFile& file)
    : program(read_program_key(entry, file)),
      partial(entry.flag("partial")),
      sanitizers(read_sanitizers(entry)) {
  if (entry.has("checker")) {
    checker.emplace(entry, file);
  }
}

std::string IoRules::digest() const {
  return digest_of(program, partial, checker ? checker->digest() : "");
}

void IoRules::prepare(const BuildEnvironment& environment) {
  if (checker) {
    checker->prepare(environment);
  }
}

void IoRules::write(const TomlWriter& entry, HandoutWriter& handout,
                    const BuildEnvironment& environment) const {
  if (!program.empty()) {
    entry.set_text("program", program);
  }
  entry.set_flag("partial", partial);
  if (checker) {
    checker->write(entry, handout, environment);
  }
}

Scorecard::Scorecard(std::string id, const IoRules& rules, const BuildEnvironment& environment,
                     const Build& build)
    : m_id(std::move(id)),
      m_rules(rules),
      m_limits(environment.specification().limits),
      m_timeouts(TimeoutBudget::for_check(rules.partial)),
      m_runner(environment.runner(build, m_timeouts)) {}

std::optional<FailedRun> Scorecard::attempt(const IoRun& run) const {
  const RunResult result = perform(run, m_runner);
  std::optional<Outcome> failure = judge_run(run, result, m_rules.checker);
  if (!failure) {
    return std::nullopt;
  }
  failure->symptom =
      digest_of(run.invocation, failure->symptom, result.fault ? result.fault->kind() : "");
  if (!failure->missing) {
    failure->reproducer = reproducer_of(run, m_rules, result);
  }
  RunRecord& record = failure->runs.emplace_back(record_of(m_rules, run));
  record.symptom = failure->symptom;
  if (run.output && !result.fault && !m_rules.checker) {
    note_wrong_byte(record, run, result.run.output);
  }
  return FailedRun{run, std::move(*failure)};
}

void Scorecard::add_runs(std::size_t count, const std::function<IoRun(std::size_t)>& run_at,
                         const std::function<bool(CheckStatus)>& goes_on) {
  m_timeouts.for_each_run(count, m_limits, [&](std::size_t number) {
    const CheckStatus status = add(number, run_at(number));
    return status == CheckStatus::passed || goes_on(status);
  });
}

CheckStatus Scorecard::add(std::size_t number, const IoRun& run) {
  m_added = std::max(m_added, number + 1);
  m_symptoms.erase(number);
  m_wrong_answers.erase(number);
  std::optional<FailedRun> failure = attempt(run);
  if (m_records.size() < most_records && size_of(run.invocation) <= largest_recorded) {
    RunRecord& record = m_records.emplace_back(record_of(m_rules, run));
    record.passed = !failure;
    record.symptom = failure ? failure->outcome.symptom : "";
  }
  if (!failure) {
    m_earned += 1;
    return CheckStatus::passed;
  }
  const CheckStatus status = failure->outcome.status;
  m_earned += failure->outcome.share;
  m_least = std::min(m_least, failure->outcome.share);
  m_symptoms[number] = failure->outcome.symptom;
  m_mismatches.insert(failure->outcome.finding.mismatch.kind);
  const auto rank = [](const FailedRun& one) {
    return std::tuple(!one.outcome.memory_error, one.outcome.share, size_of(one.run.invocation));
  };
  if (status == CheckStatus::failed && failure->outcome.cause == FaultCause::none) {
    m_wrong_answers.insert(number);
    if (!m_smallest_wrong || rank(*failure) < rank(*m_smallest_wrong)) {
      m_smallest_wrong = failure;
    }
  }
  if (!m_shown || (!m_timeouts.was_cut() && rank(*failure) < rank(*m_shown))) {
    m_shown = std::move(failure);
  }
  return status;
}

Outcome Scorecard::outcome(std::size_t planned) const {
  if (!m_shown) {
    return {.id = m_id, .status = CheckStatus::passed, .share = 1, .runs = m_records};
  }
  Outcome outcome = m_shown->outcome;
  outcome.id = m_id;
  outcome.share = m_rules.partial ? m_earned / static_cast<double>(planned) : m_least;
  std::vector<std::string> symptoms;
  for (const auto& [number, symptom] : m_symptoms) {
    symptoms.push_back(symptom);
  }
  outcome.symptom = digest_of(symptoms);
  outcome.runs.insert(outcome.runs.end(), m_records.begin(), m_records.end());
  if (m_mismatches.size() > 1) {
    outcome.finding.mismatch.kind = OutputMismatch::Kind::other;
  }
  if (!outcome.missing) {
    const IoRun& run = m_shown->run;
    outcome.finding.call = show_call(m_rules.program, run);
    outcome.finding.counterexample = show_inputs(run.invocation);
    if (planned > 1 && m_added == planned) {
      outcome.finding.add_tally(outcome.finding.message,
                                fmt::format(" {} of {} runs failed.", m_symptoms.size(), planned));
    }
    // Mending a crash would leave these as they are.
    if (outcome.cause != FaultCause::none && m_smallest_wrong && m_added == planned) {
      outcome.finding.add_tally(
          outcome.finding.message,
          fmt::format(" {} of them ran to the end, with a wrong answer.", m_wrong_answers.size()));
      std::string& details = outcome.finding.details;
      const std::string example = in_brief(*m_smallest_wrong);
      details += (details.empty() || example.empty() ? "" : "\n") + example;
    }
  }
  m_timeouts.note_cuts(outcome);
  return outcome;
}

std::optional<RepeatedRun> repeat_run(const Workbench& submission, const std::string& request) {
  const auto [program, invocation, terminal, setup] = wire::decode<RunRequest>(request);
  // What a command builds is the same in every variant.
  for (const ProgramRules& rules : submission.environment().specification().build.programs) {
    if (rules.name == program && !rules.command.empty()) {
      return std::nullopt;
    }
  }
  const Build& build = submission.program(program);
  // A signal would reach a slower program at another point.
  if (!build.failure.empty() || !terminal.interruptions.empty()) {
    return std::nullopt;
  }
  RunOptions options{.channel_input = ""};
  options.setup = setup;
  if (terminal.echoes || terminal.merges_errors) {
    options.terminal = terminal;
  }
  TimeoutBudget timeouts;
  return RepeatedRun{build,
                     submission.environment().runner(build, timeouts).run(invocation, options)};
}

Outcome examine_program(const Workbench& submission, const std::string& id, const IoRules& rules,
                        RunContext& context, const std::function<Outcome(Scorecard&)>& examine) {
  const Build& build = submission.program(rules.program);
  if (!build.failure.empty()) {
    return unbuilt_outcome(id, build);
  }
  Scorecard card(id, rules, submission.environment(), build);
  std::vector<Outcome> outcomes = {examine(card)};
  submission.environment().locate_crashes(build, outcomes);
  Outcome& outcome = outcomes.front();
  if (!outcome.finding.call.empty()) {
    outcome.finding.call.insert(0, build_command(submission, rules.program, outcome) + '\n');
  }
  if (outcome.needs_person.empty()) {
    outcome.needs_person = build.needs_person;
  }
  outcome.reproducer.variant.sanitizers = build.executable.variant.sanitizers;
  // A reproducer compiles the sources itself, and a command does not tell which they were.
  if (!context.reproduce || build.linked_sources.empty()) {
    outcome.reproducer = {};
  }
  return outcome;
}

}  // namespace gradekit
