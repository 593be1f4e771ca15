#pragma once

// All that a student's process has been asked to do since it started, as a chain that leads back
// from the last step. A failure keeps its chain, to show it as code or to send it again.

#include <memory>
#include <string>
#include <vector>

#include "gradekit/handle.hpp"

namespace gradekit {

struct Step {
  enum class Kind { call, destroy, input };

  Kind kind = Kind::call;
  const detail::Entry* entry = nullptr;
  const detail::CallWriter* writer = nullptr;
  std::uint32_t self = 0;
  std::uint32_t created = 0;
  const char* type = "";  ///< Of the object that it creates or destroys
  std::string bytes;      ///< The encoded arguments, or the input
  bool in_bulk = false;
  bool threw = false;
  std::vector<detail::Written> results;  ///< Kept only for a reproducer
  int trial = 0;                         ///< 0 outside any trial
  int number = 0;                        ///< Counts from 1 at the start of the process
};

class StepChain {
public:
  /// Returns the step as it is kept. When the chain has grown too large, it starts afresh.
  std::shared_ptr<Step> add(Step step);
  /// The chain as it was just after that step, or all of it if that is no longer kept.
  StepChain until(int number) const;

  Step* last() const;
  /// From the first that is kept.
  std::vector<Step> steps() const;
  /// Whether it has a step of a trial other than this one.
  bool has_other_trial(int trial) const;

private:
  struct Link;
  std::shared_ptr<Link> m_last;
};

}  // namespace gradekit
