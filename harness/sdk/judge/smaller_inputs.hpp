#pragma once

// RapidCheck's tree of smaller inputs: searching it, and recording a part of it for a handout.

#include <deque>
#include <functional>
#include <set>

#include "gradekit/dice.hpp"
#include "gradekit/trial.hpp"

namespace gradekit::detail {

/// The inputs that are one step smaller than some others. All of the first's come first.
class SmallerInputs {
public:
  explicit SmallerInputs(const Candidate& than) { add_those_of(than); }

  void add_those_of(const Candidate& candidate);
  std::optional<Candidate> next();

private:
  std::deque<Candidates> m_lists;
};

/// Runs inputs that shrinking may come to, so that a handout has their answers. Where it goes
/// depends on a student's mistake, so these are some walks down the tree, with all that they pass.
class SmallerInputRecorder {
public:
  using Run = std::function<void(const Candidate&)>;
  /// For one property, with its PropertyOptions.
  SmallerInputRecorder(int trials, int shrinks, Run run);

  void add(int index, const Candidate& trial);

private:
  bool has_room(int index) const;
  /// Runs those that are one step smaller, and returns those of them that can get smaller still.
  std::vector<Candidate> run_next_steps(const Candidate& from, int index, int& budget);

  int m_trials;
  int m_shrinks;
  Run m_run;
  std::size_t m_bytes_before;
  double m_seconds_before;
  std::set<std::size_t> m_seen;
  Dice m_dice{1};
};

}  // namespace gradekit::detail
