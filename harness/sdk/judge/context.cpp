#include "harness/sdk/judge/context.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "gradekit/trial.hpp"
#include "harness/sdk/judge/entries.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

void append_section(std::string& text, std::string_view section) {
  section = trim_end(section, "\n");
  if (!section.empty()) {
    text.append(text.empty() ? "" : "\n").append(section);
  }
}

std::string end_of(std::string_view output, const std::string& what) {
  constexpr std::size_t most_lines = 12;
  constexpr std::size_t most_bytes = 1500;
  if (trim(output).empty()) {
    return "";
  }
  auto lines = split_lines(output.substr(output.size() - std::min(output.size(), most_bytes)));
  const bool cut = lines.size() > most_lines || output.size() > most_bytes;
  if (lines.size() > most_lines) {
    lines.erase(lines.begin(), lines.end() - most_lines);
  }
  return (cut ? "The end of what " : "What ") + what + ":\n" + join(lines, "\n");
}

void add_circumstances(Failure& failure) {
  const Trial& trial = context().trial;
  Finding& finding = failure.outcome.finding;
  if (failure.trial >= 0) {
    return;
  }
  failure.trial = trial.number;
  failure.steps = context().steps;
  failure.run = trial.last_run;
  if (trial.taken_output) {
    failure.printed = *trial.taken_output + context().current->printed();
  }
  if (failure.outcome.missing) {
    return;
  }
  for (const std::string& note : trial.notes) {
    append_section(finding.counterexample, note);
  }
  finding.pictures.insert(finding.pictures.end(), trial.pictures.begin(), trial.pictures.end());
  if (trial.last_run) {
    append_section(finding.details, end_of(trial.last_run->run.output, "the program printed"));
    if (failure.outcome.status == CheckStatus::failed && failure.outcome.stack.empty()) {
      append_section(finding.details, end_of(trial.last_run->run.errors, "it printed as errors"));
    }
  } else if (context().current) {
    append_section(finding.details, end_of(context().current->printed(), "your code printed"));
  }
}

}  // namespace

Context& context() {
  static Context state;
  return state;
}

std::string last_callee() {
  const auto& callee = context().trial.callee;
  if (!callee || *callee == nullptr) {
    return callee ? "The program" : "";
  }
  return (*callee)->kind == detail::Entry::Kind::constructor ? "A constructor"
                                                             : entry_place(**callee);
}

void record_failure(Failure failure) {
  Trial& trial = context().trial;
  if (!trial.failure) {
    add_circumstances(failure);
    trial.failure = std::move(failure);
    trial.failure_is_final = true;
  }
}

void end_trial(Failure failure) {
  Context& state = context();
  if (state.check.trial_depth == 0) {
    state.check.foreign_shrink_cost += shrink_cost(failure);
  }
  const bool was_called = failure.trial < 0 && !failure.in_reference && !state.trial.last_run;
  const bool has_died = was_called && failure.ended_process;
  // Calls that were queued behind the one that failed were never made.
  if (was_called && failure.call_number != 0 && state.steps.last() != nullptr) {
    state.steps = state.steps.until(failure.call_number);
    state.steps.last()->threw = !failure.exception_types.empty();
  }
  // RapidCheck's own runner catches these and tries smaller inputs, so the last one is the best.
  if (!state.trial.failure_is_final) {
    add_circumstances(failure);
    state.trial.failure = std::move(failure);
  }
  if (has_died) {
    state.steps = {};
  }
  throw TrialEnded();
}

void settle_sessions() {
  Trial kept = std::exchange(context().trial, {});
  for (const auto& session : context().sessions) {
    try {
      session->wait();
    } catch (const TrialEnded&) {
      session->restart();
    }
  }
  context().trial = std::move(kept);
}

int shrink_cost(const Failure& failure) {
  if (failure.outcome.status == CheckStatus::timed_out) {
    return 60;
  }
  return failure.ended_process ? 8 : 1;
}

void detail::note_wrong_value(const std::string& actual, const std::string& expected,
                              double tolerance) {
  const Step* last = context().steps.last();
  if (last != nullptr && !last->results.empty() && !last->writer->result_type().empty() &&
      last->results.front().code == actual && !context().trial.last_run) {
    context().trial.mended_if = fmt::format("reproduce::same($result, {}{})", expected,
                                            tolerance > 0 ? fmt::format(", {}", tolerance) : "");
  }
}

namespace {

Failure failure_from(Mismatch mismatch) {
  // A queued call may have crashed, which would be the real cause.
  finish_calls();
  Failure failure;
  const std::string noted = std::exchange(context().trial.mended_if, "");
  failure.mended_if = mismatch.mended_if.empty() ? noted : mismatch.mended_if;
  failure.symptom_is_named = !mismatch.symptom.empty();
  failure.outcome.status = CheckStatus::failed;
  if (mismatch.message.empty()) {
    const std::string callee = last_callee();
    mismatch.message = (callee.empty() ? "Your code" : callee) + " gave the wrong result.";
  }
  failure.outcome.symptom = failure.symptom_is_named  ? mismatch.symptom
                            : mismatch.actual.empty() ? mismatch.message
                                                      : mismatch.actual;
  failure.outcome.finding.message = std::move(mismatch.message);
  failure.outcome.finding.expected = std::move(mismatch.expected);
  failure.outcome.finding.actual = std::move(mismatch.actual);
  return failure;
}

}  // namespace

void fail(Mismatch mismatch) {
  end_trial(failure_from(std::move(mismatch)));
}

void note(std::string text) {
  context().trial.notes.push_back(std::move(text));
}

void illustrate(Picture picture) {
  context().trial.pictures.push_back(std::move(picture));
}

void remark(std::string text) {
  context().check.remark = std::move(text);
}

namespace {

// Runs `calls`, and takes any failure of theirs back out of the trial.
std::optional<Failure> failure_of(const std::function<void()>& calls) {
  finish_calls();
  Trial& trial = context().trial;
  auto earlier = std::exchange(trial.failure, std::nullopt);
  const bool was_final = std::exchange(trial.failure_is_final, false);
  const int cost = context().check.foreign_shrink_cost;
  const std::size_t notes = trial.notes.size();
  try {
    calls();
    finish_calls();
  } catch (const TrialEnded&) {
    settle_sessions();
  }
  context().check.foreign_shrink_cost = cost;
  trial.failure_is_final = was_final;
  if (trial.failure) {
    trial.notes.resize(notes);  // They went with that failure
  }
  return std::exchange(trial.failure, std::move(earlier));
}

// What was only attempted is no part of the story of a later failure.
std::optional<Failure> failure_of_attempt(const std::function<void()>& calls) {
  finish_calls();
  const StepChain steps = context().steps;
  const auto callee = std::exchange(context().trial.callee, std::nullopt);
  auto failure = failure_of(calls);
  context().trial.callee = callee;
  if (!failure || !failure->ended_process) {
    context().steps = steps;
  }
  return failure;
}

}  // namespace

std::optional<std::string> attempt(const std::function<void()>& calls) {
  const auto failure = failure_of_attempt(calls);
  return failure ? std::optional(failure->outcome.finding.message) : std::nullopt;
}

std::optional<std::string> find_undefined_function(const std::function<void()>& calls) {
  const auto failure = failure_of_attempt(calls);
  return failure ? failure->undefined_function : std::nullopt;
}

void expect_throws(const std::string& type, const std::function<void()>& calls) {
  const auto failure = failure_of(calls);
  if (failure && failure->exception_types.empty()) {
    end_trial(*failure);
  }
  const std::vector<std::string> thrown =
      failure ? failure->exception_types : std::vector<std::string>{"no exception"};
  if (std::ranges::count(thrown, type) == 0) {
    Failure wrong = failure_from(
        {last_callee() + " should have thrown " + type + ".", type, abridge(thrown.front(), 200)});
    wrong.must_throw = type;
    end_trial(std::move(wrong));
  }
}

}  // namespace gradekit
