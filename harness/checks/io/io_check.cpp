#include "harness/checks/io/io_check.hpp"

#include <fmt/core.h>

#include "harness/checks/io/diff.hpp"
#include "harness/sandbox/fault_kind.hpp"
#include "harness/sandbox/program_runner.hpp"
#include "harness/util/digest.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

constexpr std::size_t longest_input = 800;
constexpr std::size_t longest_errors = 400;

std::size_t size_of(const Invocation& invocation) {
  std::size_t size = invocation.input.size() + join(invocation.args, " ").size();
  for (const auto& [name, bytes] : invocation.files) {
    size += bytes.size();
  }
  return size;
}

std::string show_inputs(const Invocation& invocation) {
  std::vector<std::string> parts;
  const auto add = [&](const std::string& heading, std::string_view text) {
    text.remove_suffix(text.ends_with('\n') ? 1 : 0);
    parts.push_back(heading + (text.find('\0') != std::string::npos
                                   ? "(not text)"
                                   : abridge(text, longest_input)));
  };
  if (!invocation.input.empty()) {
    add(invocation.files.empty() ? "" : "standard input:\n", invocation.input);
  }
  for (const auto& [name, bytes] : invocation.files) {
    add(name + ":\n", bytes);
  }
  return join(parts, "\n");
}

// Keeps the first thing that is wrong with a run, and a symptom of all of them.
class Verdict {
public:
  void add(Finding finding, const std::string& symptom) {
    if (!m_outcome) {
      m_outcome = {.status = CheckStatus::failed, .finding = std::move(finding)};
    }
    m_outcome->symptom = digest_of(m_outcome->symptom, symptom);
  }

  void compare(const std::string& subject, const std::string& expected, const std::string& actual,
               const Comparison& comparison) {
    if (const auto difference = first_difference(expected, actual, comparison)) {
      add(explain_difference(subject, expected, actual, *difference, comparison),
          subject + essence(actual, comparison));
    }
  }

  const std::optional<Outcome>& outcome() const { return m_outcome; }

private:
  std::optional<Outcome> m_outcome;
};

std::optional<Outcome> judge_run(const IoRun& run, const ProgramRun& result) {
  Verdict verdict;
  if (run.output) {
    verdict.compare("the output", *run.output, result.output, run.comparison);
  }
  for (const auto& [name, expected] : run.writes) {
    if (const auto written = result.files.find(name); written != result.files.end()) {
      verdict.compare(name, expected, written->second, run.comparison);
    } else {
      verdict.add({fmt::format("The program did not write the file {}.", name)}, name);
    }
  }
  if (run.errors) {
    verdict.compare("standard error", *run.errors, result.errors, run.comparison);
  }
  const bool wants_failure = run.exit_code == IoRun::nonzero_code;
  if (!accepts_exit_code(run, result.exit_code)) {
    verdict.add({.message = "The program ended with the wrong exit code.",
                 .expected = wants_failure ? "any but 0" : std::to_string(run.exit_code),
                 .actual = std::to_string(result.exit_code)},
                std::to_string(result.exit_code));
  }
  std::optional<Outcome> outcome = verdict.outcome();
  if (outcome && !run.errors && !trim(result.errors).empty()) {
    outcome->finding.details +=
        "On standard error:\n" + abridge(trim(result.errors), longest_errors);
  }
  return outcome;
}

}  // namespace

bool accepts_exit_code(const IoRun& run, int code) {
  return run.exit_code == IoRun::any_code || run.exit_code == code ||
         (run.exit_code == IoRun::nonzero_code && code != 0);
}

Outcome run_io_check(const std::string& id, const std::vector<IoRun>& runs,
                     const ProgramRunner& runner) {
  Outcome outcome{.status = CheckStatus::passed};
  const IoRun* shown = nullptr;
  std::vector<std::string> symptoms;
  for (const IoRun& run : runs) {
    const RunResult result = runner.run(run.invocation, {.name = id});
    std::optional<Outcome> failure =
        result.fault ? outcome_of(*result.fault, "the program") : judge_run(run, result.run);
    if (!failure) {
      continue;
    }
    symptoms.push_back(
        digest_of(run.invocation, failure->symptom, result.fault ? kind_of(*result.fault) : ""));
    if (shown == nullptr || size_of(run.invocation) < size_of(shown->invocation)) {
      shown = &run;
      outcome = std::move(*failure);
    }
  }
  outcome.id = id;
  outcome.share =
      static_cast<double>(runs.size() - symptoms.size()) / static_cast<double>(runs.size());
  if (shown == nullptr) {
    return outcome;
  }
  outcome.symptom = digest_of(symptoms);
  if (!outcome.missing) {
    outcome.finding.call = show_command_line(shown->invocation.args) +
                           (shown->name.empty() ? "" : "  # " + shown->name);
    outcome.finding.counterexample = show_inputs(shown->invocation);
    if (runs.size() > 1) {
      outcome.finding.message +=
          fmt::format(" {} of {} runs failed.", symptoms.size(), runs.size());
    }
  }
  return outcome;
}

}  // namespace gradekit
