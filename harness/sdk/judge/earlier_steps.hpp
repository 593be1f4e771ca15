#pragma once

// The trials of a check share a process, so one may fail for what another left behind.

#include <functional>
#include <optional>
#include <vector>

#include "harness/sdk/judge/failure.hpp"

namespace gradekit {

/// Makes some calls, and returns how they failed if that is the failure being looked for.
using Retrial = std::function<std::optional<Failure>()>;

/// The steps that came before a failing trial.
class EarlierSteps {
public:
  /// Those of `failure` that are not of this trial.
  EarlierSteps(const Failure& failure, int trial);

  /// Whether the student's process can be replaced, with no harm to the check.
  static bool can_restart();
  /// Starts a new process, and sends it just what the check did outside its trials.
  std::optional<Failure> run_alone(const Retrial& retrial) const;
  /// The failure after as few of the earlier trials as a short search finds, if it recurs at all.
  std::optional<Failure> run_after_fewest(const Retrial& retrial) const;

private:
  std::optional<Failure> run_after(const std::vector<int>& trials, const Retrial& retrial) const;

  std::vector<Step> m_steps;
  std::vector<int> m_trials;
};

}  // namespace gradekit
