#include "harness/sdk/judge/earlier_steps.hpp"

#include <algorithm>

#include "harness/sdk/judge/context.hpp"

namespace gradekit {
namespace {

void send_again(const Step& step) {
  const auto& session = context().current;
  const detail::ObjectId self{session, step.self, step.type};
  if (step.kind == Step::Kind::input) {
    session->set_input(step.bytes);
  } else if (step.kind == Step::Kind::destroy) {
    session->destroy(self);
  }
  const auto logged = context().steps.add(step);
  if (step.kind == Step::Kind::call) {
    const auto read = [logged](wire::Reader& in) { logged->results = logged->writer->results(in); };
    session->call(
        {step.entry, self, {session, step.created, step.type}, step.bytes, step.writer, read},
        logged->number);
  }
}

// False if they no longer run as they did.
bool send_again(const std::vector<const Step*>& steps) {
  const Trial kept = std::exchange(context().trial, {});
  bool has_run = true;
  for (const Step* step : steps) {
    try {
      send_again(*step);
      if (step->threw || step == steps.back()) {
        context().current->wait();
      }
    } catch (const TrialEnded&) {
      has_run = step->threw && !context().trial.failure->ended_process;
      if (!has_run) {
        break;
      }
    }
  }
  context().trial = kept;
  return has_run;
}

}  // namespace

EarlierSteps::EarlierSteps(const Failure& failure, int trial) : m_steps(failure.steps.steps()) {
  std::erase_if(m_steps, [&](const Step& step) { return step.trial == trial; });
  for (const Step& step : m_steps) {
    if (step.trial != 0 && (m_trials.empty() || m_trials.back() < step.trial)) {
      m_trials.push_back(step.trial);
    }
  }
}

bool EarlierSteps::can_restart() {
  const Context& state = context();
  return state.current->role() == Session::Role::student && state.live_objects == 0 &&
         state.check.trial_depth == 0;
}

std::optional<Failure> EarlierSteps::run_after(const std::vector<int>& trials,
                                               const Retrial& retrial) const {
  std::vector<const Step*> chosen;
  for (const Step& step : m_steps) {
    if (step.trial == 0 || std::ranges::binary_search(trials, step.trial)) {
      chosen.push_back(&step);
    }
  }
  context().current->restart();
  context().current->reuse_object_numbers();
  context().steps = {};
  return send_again(chosen) ? retrial() : std::nullopt;
}

std::optional<Failure> EarlierSteps::run_alone(const Retrial& retrial) const {
  return run_after({}, retrial);
}

std::optional<Failure> EarlierSteps::run_after_fewest(const Retrial& retrial) const {
  constexpr int most_removals = 12;
  constexpr double most_seconds = 3;
  if (m_steps.empty() || m_steps.front().number != 1) {
    return std::nullopt;
  }
  std::vector<int> trials;
  std::optional<Failure> failure;
  for (std::ptrdiff_t count = 1; !failure && trials.size() < m_trials.size(); count *= 4) {
    trials.assign(m_trials.end() - std::min(count, std::ssize(m_trials)), m_trials.end());
    failure = run_after(trials, retrial);
  }
  Session& session = *context().current;
  const double deadline = session.seconds_in_calls() + most_seconds;
  std::ptrdiff_t chunk = std::ssize(trials) / 2;
  std::ptrdiff_t from = 0;
  for (int tries = 0;
       failure && chunk > 0 && trials.size() > 1 && tries < most_removals &&
       session.seconds_in_calls() < deadline && session.timeouts().allows_shrinking();
       ++tries) {
    std::vector<int> fewer = trials;
    fewer.erase(fewer.begin() + from, fewer.begin() + std::min(from + chunk, std::ssize(fewer)));
    if (auto again = run_after(fewer, retrial)) {
      failure = std::move(again);
      trials = std::move(fewer);
    } else {
      from += chunk;
    }
    if (from >= std::ssize(trials) || chunk >= std::ssize(trials)) {
      chunk /= 2;
      from = 0;
    }
  }
  return failure;
}

}  // namespace gradekit
