// Runs trials, and shrinks a failing one along RapidCheck's tree of smaller inputs. The loop is our
// own, and not RapidCheck's, so that it has a budget and can tell a crash from a wrong answer.

#include <set>

#include "gradekit/checks.hpp"
#include "harness/sdk/judge/context.hpp"
#include "harness/sdk/judge/earlier_steps.hpp"
#include "harness/sdk/judge/smaller_inputs.hpp"
#include "harness/util/error.hpp"

namespace gradekit::detail {
namespace {

struct Verdict {
  bool discarded = false;
  std::optional<Failure> failure;
  bool is_unrecorded = false;
};

// Gives a trial state of its own, and puts the enclosing one back afterwards.
class TrialScope {
public:
  TrialScope() {
    finish_calls();
    m_outer = std::exchange(context().trial, {});
    context().trial.number = ++context().check.trials;
    context().current->forget_output();
    ++context().check.trial_depth;
    m_recorder_key = context().recorder.enter_trial();
  }
  TrialScope(const TrialScope&) = delete;
  TrialScope& operator=(const TrialScope&) = delete;
  ~TrialScope() {
    context().recorder.leave_trial(m_recorder_key);
    --context().check.trial_depth;
    context().trial = std::move(m_outer);
  }

private:
  Trial m_outer;
  std::uint64_t m_recorder_key = 0;
};

Verdict run_trial(const Candidate& candidate) {
  using rc::detail::CaseResult;
  const TrialScope scope;
  Verdict verdict;
  try {
    try {
      candidate.run();
    } catch (const CaseResult& result) {
      verdict.discarded = result.type == CaseResult::Type::Discard;
      if (result.type == CaseResult::Type::Failure) {
        // The description starts with a line that names the instructor's file.
        const std::string& text = result.description;
        fail({"", "", text.substr(text.find('\n') + 1), ""});
      }
    }
    finish_calls();
  } catch (const TrialEnded&) {
    settle_sessions();
  }
  verdict.failure = std::move(context().trial.failure);
  verdict.is_unrecorded = context().trial.is_unrecorded && !verdict.failure;
  if (verdict.failure && verdict.failure->in_reference) {
    throw Error("the reference solution failed on {}: {}", candidate.text(),
                verdict.failure->outcome.finding.message);
  }
  return verdict;
}

// The first failing input, and what all the failing ones have to say about the mistake.
class Evidence {
public:
  /// Returns whether it is worth trying more inputs.
  bool add(int index, const Candidate& candidate, const Failure& failure) {
    const std::string& symptom = failure.outcome.symptom;
    m_symptoms.insert(failure.symptom_is_named ? symptom : std::to_string(index) + ':' + symptom);
    // A memory error has a line, and may well be why the other inputs failed.
    if (!m_first || failure.outcome.memory_error) {
      m_first.emplace(candidate, failure);
    }
    return !failure.ended_process && !failure.outcome.missing;
  }

  Verdict run(const Candidate& candidate) {
    Verdict verdict = run_trial(candidate);
    m_lacks_trial = m_lacks_trial || verdict.is_unrecorded;
    return verdict;
  }

  void end_check_if_any(int shrink_budget) {
    if (!m_first && m_lacks_trial) {
      leave_unrecorded_trial();
    }
    if (!m_first) {
      return;
    }
    auto& [candidate, failure] = *m_first;
    Finding& finding = failure.outcome.finding;
    if (!failure.outcome.missing) {
      isolate(candidate, failure, shrink_budget);
      const std::string notes = std::exchange(finding.counterexample, candidate.text());
      finding.counterexample += notes.empty() || finding.counterexample.ends_with('\n') ? "" : "\n";
      finding.counterexample += notes;
      if (candidate.picture) {
        finding.pictures.insert(finding.pictures.begin(), candidate.picture());
      }
    }
    failure.outcome.symptom = wire::encode(m_symptoms);
    end_trial(failure);
  }

private:
  // A different kind of failure would be a different mistake.
  static bool is_like(const std::optional<Failure>& found, const Failure& failure) {
    return found && !found->stale_object && !found->outcome.missing &&
           found->outcome.status == failure.outcome.status &&
           found->outcome.memory_error == failure.outcome.memory_error;
  }

  // Leaves the smallest input that fails in a new process, with whatever it needs before it.
  static void isolate(Candidate& best, Failure& failure, int budget) {
    if (failure.run || !EarlierSteps::can_restart()) {
      shrink(best, failure, budget, nullptr);
      return;
    }
    const EarlierSteps earlier(failure, failure.trial);
    const Retrial retrial = [&] {
      auto found = run_trial(best).failure;
      return is_like(found, failure) ? found : std::nullopt;
    };
    const auto fails_alone = [&] {
      const auto alone =
          failure.steps.has_other_trial(failure.trial) ? earlier.run_alone(retrial) : failure;
      failure = alone.value_or(failure);
      return alone.has_value();
    };
    if (!fails_alone()) {
      add_earlier_calls(earlier, retrial, failure);
      return;
    }
    const std::pair first(best, failure);
    shrink(best, failure, budget, nullptr);
    if (!fails_alone()) {
      std::tie(best, failure) = first;
      shrink(best, failure, budget, &earlier);
    }
  }

  // For an input that has passed in a new process.
  static void add_earlier_calls(const EarlierSteps& earlier, const Retrial& retrial,
                                Failure& failure) {
    if (failure.outcome.status == CheckStatus::timed_out) {
      failure.outcome.finding.message += " Alone, this input ends in time: earlier calls matter.";
      return;
    }
    const auto after_others = earlier.run_after_fewest(retrial);
    // What fails by chance may have passed by chance.
    for (int tries = 0; tries < 3; ++tries) {
      if (const auto alone = earlier.run_alone(retrial)) {
        failure = *alone;
        failure.outcome.finding.message += " This input fails on some runs and not on others.";
        return;
      }
    }
    if (!after_others) {
      failure.outcome.finding.message += " This input did not fail when it was tried again.";
      return;
    }
    failure = *after_others;
    failure.outcome.finding.message +=
        " This input passes when it is run alone, and fails after the earlier calls shown.";
    failure.outcome.finding.advice =
        "Something is left over from earlier calls. Look for a global or static variable that is "
        "not reset.";
  }

  // With earlier steps, each input has a new process.
  static void shrink(Candidate& best, Failure& failure, int budget, const EarlierSteps* earlier) {
    constexpr int cost_of_restart = 7;
    // Code that is slow as well as wrong would otherwise spend minutes here.
    constexpr double most_seconds = 3;
    Session& session = *context().current;
    const double deadline = session.seconds_in_calls() + most_seconds;
    const auto can_go_on = [&] {
      return budget > 0 && session.seconds_in_calls() < deadline &&
             (!failure.ended_process || session.timeouts().allows_shrinking());
    };
    // In a handout, the way to a recorded input may lead through others that are not.
    int unrecorded_left = 20'000;
    SmallerInputs smaller(best);
    while (can_go_on()) {
      auto candidate = smaller.next();
      if (!candidate) {
        return;
      }
      Verdict verdict;
      const Retrial retrial = [&] { return (verdict = run_trial(*candidate)).failure; };
      auto found = earlier != nullptr ? earlier->run_alone(retrial) : retrial();
      budget -= earlier != nullptr ? cost_of_restart : 0;
      if (verdict.is_unrecorded && --unrecorded_left > 0) {
        smaller.add_those_of(*candidate);
        continue;
      }
      budget -= found ? shrink_cost(*found) : 1;
      if (is_like(found, failure)) {
        best = std::move(*candidate);
        failure = std::move(*found);
        smaller = SmallerInputs(best);
      }
    }
  }

  std::optional<std::pair<Candidate, Failure>> m_first;
  std::set<std::string> m_symptoms;
  bool m_lacks_trial = false;
};

// Depends on the check's own id, so that it meets the same inputs when it is run alone.
rc::Random random_for_next_property() {
  std::uint64_t hash = 0xcbf29ce484222325;
  for (const unsigned char letter : context().check.id) {
    hash = (hash ^ letter) * 0x100000001b3;
  }
  const auto ordinal = static_cast<std::uint64_t>(context().check.properties++);
  return rc::Random({context().job.seed, hash, ordinal, 0});
}

}  // namespace

void run_examples(const std::vector<Candidate>& examples) {
  Evidence evidence;
  int index = 0;
  for (const Candidate& example : examples) {
    const auto failure = evidence.run(example).failure;
    if (failure && !evidence.add(index, example, *failure)) {
      break;
    }
    ++index;
  }
  evidence.end_check_if_any(0);
}

void run_property(const std::function<Candidate(const rc::Random&, int size)>& generate,
                  const PropertyOptions& options) {
  constexpr int discards_per_trial = 20;
  rc::Random random = random_for_next_property();
  Evidence evidence;
  SmallerInputRecorder smaller_recorder(options.trials, options.shrinks, run_trial);
  int discards = 0;
  int discards_in_a_row = 0;
  for (int index = 0; index < options.trials;) {
    const int size = rc::kNominalSize * index / std::max(options.trials - 1, 1);
    std::optional<Candidate> candidate;
    Verdict verdict{true, {}};
    try {
      candidate = generate(random.split(), std::min(size + discards_in_a_row, rc::kNominalSize));
      verdict = evidence.run(*candidate);
      if (context().recorder.mode() == Recorder::Mode::record_smaller && !verdict.discarded) {
        smaller_recorder.add(index, *candidate);
      }
    } catch (const rc::GenerationFailure&) {
      // Counted as a discard.
    }
    if (verdict.failure && !evidence.add(index, *candidate, *verdict.failure)) {
      break;
    }
    if (!verdict.discarded || verdict.failure || verdict.is_unrecorded) {
      ++index;
      discards_in_a_row = 0;
    } else if (++discards_in_a_row; ++discards > discards_per_trial * (options.trials + 10)) {
      evidence.end_check_if_any(options.shrinks);
      throw Error("the property discarded {} inputs and kept only {}", discards, index);
    }
  }
  evidence.end_check_if_any(options.shrinks);
}

}  // namespace gradekit::detail
