#pragma once

// The judge's state. It is global because checks are plain functions that are handed nothing.

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "harness/sdk/judge/failure.hpp"
#include "harness/sdk/judge/job.hpp"
#include "harness/sdk/judge/recorder.hpp"
#include "harness/sdk/judge/session.hpp"

namespace gradekit {

struct Trial {
  int number = 0;  ///< Within its check. 0 for the check itself
  /// What was called last, calls in bulk aside: an entry, or null for the program.
  std::optional<const detail::Entry*> callee;
  std::vector<std::string> notes;
  std::vector<Picture> pictures;
  std::optional<FinishedRun> last_run;  ///< If nothing was called since
  std::optional<std::string> taken_output;
  std::string mended_if;  ///< For the failure to come, unless it has its own
  std::optional<Failure> failure;
  bool failure_is_final = false;  ///< An EXPECT failed, and the code after it is still running
  bool is_unrecorded = false;     ///< It asked the reference what a handout has no answer to
};

struct CheckState {
  std::string id;
  bool hidden = false;
  bool reproduce = false;
  std::string remark;
  int trials = 0;
  int properties = 0;
  int trial_depth = 0;
  /// Spent on failures that RapidCheck's own runner has caught.
  int foreign_shrink_cost = 0;
};

struct Context {
  Job job;
  std::vector<std::shared_ptr<Session>> sessions;
  std::shared_ptr<Session> current;
  std::optional<Contestant> reference;
  Recorder recorder;
  CheckState check;
  Trial trial;
  StepChain steps;       ///< Of the student's process
  int live_objects = 0;  ///< In that process, for which the check holds a handle
};

Context& context();

/// What the trial called last, to start a sentence. Empty if nothing was.
std::string last_callee();

/// Records a failure that does not unwind the trial.
void record_failure(Failure failure);

/// Waits for what a failed trial left queued. Nothing that goes wrong in it counts.
void settle_sessions();

/// How much of a shrinking budget it takes to see this failure once.
int shrink_cost(const Failure& failure);

}  // namespace gradekit
