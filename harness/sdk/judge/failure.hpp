#pragma once

#include <exception>
#include <optional>
#include <string>
#include <vector>

#include "gradekit/handle.hpp"
#include "gradekit/program.hpp"
#include "harness/model/outcome.hpp"
#include "harness/sdk/judge/step.hpp"

namespace gradekit {

struct FinishedRun {
  Invocation invocation;
  ProgramRun run;
};

/// Why a trial failed.
struct Failure {
  Outcome outcome;
  bool symptom_is_named = false;  ///< By the check, so it does not depend on the input
  bool ended_process = false;
  bool in_reference = false;
  bool stale_object = false;  ///< The trial used an object that an earlier crash took with it
  std::vector<std::string> exception_types;
  std::optional<std::string> undefined_function;  ///< Its name, without parameters
  int call_number = 0;  ///< Of the call that failed, or 0 if it was not a call

  // What it takes to see it again.
  int trial = -1;  ///< Or 0 outside any. Until it is set, so is nothing below
  StepChain steps;
  std::optional<FinishedRun> run;      ///< If a run of the program came after the last step
  std::optional<std::string> printed;  ///< All that its calls printed, if the check looked at that
  std::string mended_if;               ///< See Mismatch
  std::string must_throw;
};

/// Unwinds a trial whose Failure has been recorded.
struct TrialEnded : std::exception {
  static constexpr const char* marker = "gradekit: the trial ended";
  const char* what() const noexcept override { return marker; }
};

/// Records the failure in the current trial, with the calls and notes that led to it, and throws
/// TrialEnded. A check that swallows the exception has still failed.
[[noreturn]] void end_trial(Failure failure);

}  // namespace gradekit
