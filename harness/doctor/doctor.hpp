#pragma once

#include <functional>
#include <string>

namespace gradekit {

struct Diagnosis {
  enum class State {
    holds,
    weak,  ///< `grade` still runs, with a weaker promise
    broken,
  };
  State state = State::holds;
  std::string subject;
  std::string remedy;  ///< Unless it holds
};

/// Tries the compiler, each barrier, the sanitizers and the limits, through the launcher that
/// grading uses, and reports each as soon as it is known.
void examine_machine(const std::string& compiler,
                     const std::function<void(const Diagnosis&)>& report);

}  // namespace gradekit
