#include "harness/sdk/judge/smaller_inputs.hpp"

#include <rapidcheck/GenerationFailure.h>

#include <cmath>

#include "harness/sdk/judge/context.hpp"
#include "harness/util/error.hpp"

namespace gradekit::detail {
namespace {

std::optional<Candidate> next_of(Candidates& smaller) {
  constexpr int most_failed_generations = 100;
  for (int tries = 0; tries < most_failed_generations; ++tries) {
    try {
      return smaller();
    } catch (const rc::GenerationFailure&) {
      continue;
    }
  }
  return std::nullopt;
}

}  // namespace

void SmallerInputs::add_those_of(const Candidate& candidate) {
  if (candidate.smaller) {
    m_lists.push_back(candidate.smaller());
  }
}

std::optional<Candidate> SmallerInputs::next() {
  for (; !m_lists.empty(); m_lists.pop_front()) {
    if (auto candidate = next_of(m_lists.front())) {
      return candidate;
    }
  }
  return std::nullopt;
}

SmallerInputRecorder::SmallerInputRecorder(int trials, int shrinks, Run run)
    : m_trials(trials),
      m_shrinks(shrinks),
      m_run(std::move(run)),
      m_bytes_before(context().recorder.bytes()),
      m_seconds_before(context().current->seconds_in_calls()) {}

// Early trials are the likeliest to be shrunk, so they get the most.
void SmallerInputRecorder::add(int index, const Candidate& trial) {
  int budget = std::min(m_shrinks, 20) + 10 * m_shrinks / (index + 5);
  const std::vector<Candidate> first_steps = run_next_steps(trial, index, budget);
  for (int walk = 0; !first_steps.empty() && budget-- > 0; ++walk) {
    for (std::vector<Candidate> steps = first_steps; !steps.empty();) {
      // The boldest steps come first, and the first walk takes each of them.
      std::size_t taken = 0;
      while (walk > 0 && taken + 1 < steps.size() && !m_dice.one_in(3)) {
        ++taken;
      }
      steps = run_next_steps(steps[taken], index, budget);
    }
  }
}

bool SmallerInputRecorder::has_room(int index) const {
  constexpr double most_seconds = 5;
  constexpr double most_bytes = 500'000;
  const double share = std::sqrt((index + 1.0) / m_trials);
  return static_cast<double>(context().recorder.bytes() - m_bytes_before) < share * most_bytes &&
         context().current->seconds_in_calls() - m_seconds_before < share * most_seconds;
}

std::vector<Candidate> SmallerInputRecorder::run_next_steps(const Candidate& from, int index,
                                                            int& budget) {
  constexpr std::size_t most_steps = 16;
  std::vector<Candidate> steps;
  SmallerInputs smaller(from);
  for (; steps.size() < most_steps && budget > 0 && has_room(index); --budget) {
    const auto candidate = smaller.next();
    if (!candidate) {
      break;
    }
    try {
      if (m_seen.insert(std::hash<std::string>()(candidate->text())).second) {
        m_run(*candidate);
      }
    } catch (const Error&) {
      budget = 0;  // The reference fails on it, and more of the kind would only cost time
    }
    if (SmallerInputs(*candidate).next()) {
      steps.push_back(*candidate);
    }
  }
  return steps;
}

}  // namespace gradekit::detail
