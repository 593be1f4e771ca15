#include "harness/checks/generated/generated_check.hpp"

#include <chrono>

#include "harness/checks/generated/generator.hpp"
#include "harness/checks/generated/shrinker.hpp"
#include "harness/checks/generated/smaller_inputs.hpp"
#include "harness/util/digest.hpp"
#include "harness/util/error.hpp"

namespace gradekit {
namespace {

using Clock = std::chrono::steady_clock;

// It bounds only how small an input gets, for a program that is slow as well as wrong.
constexpr std::chrono::seconds shrinking_time(20);

class Trials {
public:
  Trials(const GeneratedCheck& check, const std::string& id, const ReferenceAnswers& reference,
         RunContext& context)
      : m_check(check), m_id(id), m_reference(reference), m_context(context) {
    // The examples have the numbers below 0.
    for (int trial = -static_cast<int>(check.examples.size()); trial < 0; ++trial) {
      if (m_trial_of.emplace(digest_of(input_at(trial)), trial).second) {
        m_trials.push_back(trial);
      }
    }
    // An input that comes again is passed over. A narrow description may have too few.
    const int draws = (check.discard.is_wanted() ? 40 : 4) * check.trials;
    int kept = 0;
    for (int trial = 0; trial < draws && kept < check.trials; ++trial) {
      const Invocation input = input_at(trial);
      if (!m_trial_of.emplace(digest_of(input), trial).second) {
        continue;
      }
      if (is_discarded(trial, input)) {
        m_discarded.insert(trial);
      } else {
        m_trials.push_back(trial);
        ++kept;
      }
    }
    if (kept == 0) {
      throw Error("{}: the reference rejects all {} inputs that the check '{}' drew.\n{}",
                  check.where, m_discarded.size(), id, show_whole_input(input_at(0)));
    }
  }

  const std::set<int>& discarded() const { return m_discarded; }

  // On all of them and before any student's run, so that every submission meets the same error.
  void require_answers() {
    for (const int trial : m_trials) {
      Answer answer = ask(input_at(trial));
      if (!answer.fault) {
        continue;
      }
      shrink(trial, m_reference_timeouts, [&](const Invocation& simpler) {
        Answer other = ask(simpler);
        const bool is_alike = other.fault && other.fault->status() == answer.fault->status();
        if (is_alike) {
          answer = std::move(other);
        }
        return is_alike;
      });
      throw Error(
          "{}: the reference {} on an input of the check '{}'. Mend it, or {}.\n{}", m_check.where,
          m_reference.explain(*answer.fault), m_id,
          trial < 0 ? "the example"
          : is_rejection(*answer.fault)
              ? "describe the input more narrowly, or leave such inputs out with discard = true"
              : "describe the input more narrowly",
          show_whole_input(answer.run.invocation));
    }
  }

  Outcome examine(Scorecard& card) {
    card.add_runs(
        m_trials.size(), [&](std::size_t i) { return ask(input_at(m_trials[i])).run; },
        [&](CheckStatus status) {
          // More wrong answers help to name a mistake. More hangs and crashes only cost time.
          return !m_context.verdicts_only &&
                 (status == CheckStatus::failed || m_check.rules.partial);
        });
    if (std::optional<FailedRun>& shown = card.shown();
        shown && !shown->outcome.missing && !m_context.verdicts_only) {
      shrink(m_trial_of.at(digest_of(shown->run.invocation)), card.timeouts(),
             [&](const Invocation& simpler) { return replace_if_alike(*shown, simpler, card); });
    }
    return card.outcome(m_trials.size());
  }

  RecordedRuns record() {
    RecordedRuns recorded{m_context.seed};
    const auto keep = [&](const Invocation& input) {
      const Answer answer = ask(input);
      if (!answer.fault) {
        recorded.answers[digest_of(input)] = m_check.compared_part(answer.result);
      }
      return !answer.fault;
    };
    for (const int trial : m_trials) {
      keep(input_at(trial));
    }
    m_reference_timeouts.start_shrinking();
    for (auto& one : smaller_inputs(m_check.description, [&](int trial) { return draw(trial); })) {
      if (m_reference_timeouts.allows_shrinking() && !ask(one.input).is_rejected &&
          keep(one.input)) {
        recorded.smaller.push_back(std::move(one));
      }
    }
    return recorded;
  }

private:
  struct Answer {
    IoRun run;
    ProgramRun result;
    std::optional<Fault> fault;
    bool is_rejected = false;  // In a way that the check discards
  };

  Fields draw(int trial) const {
    return generate_input(m_check.description, m_context.seed, m_id, trial);
  }

  Invocation input_at(int trial) const {
    return trial < 0 ? m_check.examples.end()[trial] : render(m_check.description, draw(trial));
  }

  bool is_discarded(int trial, const Invocation& input) {
    const Discard& discard = m_check.discard;
    return discard.listed_seed ? discard.listed.contains(trial)
                               : discard.is_wanted() && ask(input).is_rejected;
  }

  Answer ask(const Invocation& input) {
    IoRun run = m_check.common;
    run.invocation = input;
    const auto answer = m_reference.ask(run, m_reference_timeouts);
    if (const auto* fault = std::get_if<Fault>(&answer)) {
      return {run, {}, *fault, m_check.discard.failures && is_rejection(*fault)};
    }
    const auto& result = std::get<ProgramRun>(answer);
    // A recording keeps only whether the code was 0, and has no input that was rejected.
    const Discard& discard = m_check.discard;
    return {m_check.run_expecting(input, result), result, std::nullopt,
            m_reference.recorded() == nullptr &&
                (discard.failures ? result.exit_code != 0 : discard.exit_code == result.exit_code)};
  }

  bool replace_if_alike(FailedRun& shown, const Invocation& simpler, const Scorecard& card) {
    const Answer answer = ask(simpler);
    std::optional<FailedRun> failure;
    try {
      failure = answer.fault || answer.is_rejected ? std::nullopt : card.attempt(answer.run);
    } catch (const CheckerError&) {
      // The grade is settled, and no trial has this input.
    }
    // Another kind of failure would be another mistake.
    if (!failure || failure->outcome.status != shown.outcome.status ||
        failure->outcome.memory_error != shown.outcome.memory_error ||
        failure->outcome.share > shown.outcome.share) {
      return false;
    }
    shown = std::move(*failure);
    return true;
  }

  // An example is shown as it was written.
  void shrink(int trial, TimeoutBudget& timeouts,
              const std::function<bool(const Invocation&)>& still_fails) const {
    if (trial < 0) {
      return;
    }
    Fields fields = draw(trial);
    timeouts.start_shrinking();
    const Clock::time_point deadline = Clock::now() + shrinking_time;
    const auto has_time = [&] { return timeouts.allows_shrinking() && Clock::now() < deadline; };
    if (m_reference.recorded() == nullptr) {
      const auto offer = [&](const Invocation& input, const Weight&) { return still_fails(input); };
      shrink_input(m_check.description, std::move(fields), offer, has_time);
      return;
    }
    const Weight failing = weight_of(fields);
    for (const auto& [weight, input] : m_reference.recorded()->smaller) {
      if (weight >= failing || !has_time() || still_fails(input)) {
        return;
      }
    }
  }

  const GeneratedCheck& m_check;
  const std::string& m_id;
  const ReferenceAnswers& m_reference;
  RunContext& m_context;
  TimeoutBudget m_reference_timeouts;
  std::vector<int> m_trials;
  std::set<int> m_discarded;
  std::map<std::string, int> m_trial_of;  // By the digest of its input
};

}  // namespace

IoRun GeneratedCheck::run_expecting(const Invocation& input, const ProgramRun& answer) const {
  IoRun run = common;
  run.invocation = input;
  run.output = answer.output;
  run.errors = run.errors ? std::optional(answer.errors) : std::nullopt;
  run.writes = answer.files;
  if (!has_exit_code) {
    run.exit_code = answer.exit_code == 0 ? 0 : IoRun::nonzero_code;
  }
  return run;
}

ProgramRun GeneratedCheck::compared_part(ProgramRun answer) const {
  std::erase_if(answer.files,
                [&](const auto& file) { return !common.writes.contains(file.first); });
  return {answer.exit_code == 0 ? 0 : 1, answer.output, common.errors ? answer.errors : "",
          answer.files};
}

Outcome run_generated_check(const GeneratedCheck& check, const std::string& id,
                            const ReferenceAnswers& reference, const Workbench& submission,
                            RunContext& context) {
  if (const RecordedRuns* runs = reference.recorded();
      (runs != nullptr && runs->seed != context.seed) ||
      check.discard.listed_seed.value_or(context.seed) != context.seed) {
    return unrecorded_outcome(id, true);
  }
  Trials trials(check, id, reference, context);
  trials.require_answers();
  return examine_program(submission, id, check.rules, context,
                         [&](Scorecard& card) { return trials.examine(card); });
}

std::set<int> discarded_trials(const GeneratedCheck& check, const std::string& id,
                               const ReferenceAnswers& reference, std::uint64_t seed) {
  RunContext context{seed};
  return Trials(check, id, reference, context).discarded();
}

RecordedRuns record_generated_check(const GeneratedCheck& check, const std::string& id,
                                    const ReferenceAnswers& reference, std::uint64_t seed) {
  RunContext context{seed};
  Trials trials(check, id, reference, context);
  trials.require_answers();
  return trials.record();
}

}  // namespace gradekit
