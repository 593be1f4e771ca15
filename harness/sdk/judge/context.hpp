#pragma once

// The judge's state. It is global because checks are plain functions that are handed nothing.

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "harness/sdk/judge/failure.hpp"
#include "harness/sdk/judge/job.hpp"
#include "harness/sdk/judge/session.hpp"
#include "harness/sdk/judge/transcript.hpp"

namespace gradekit {

struct Trial {
  bool input_is_drawn = false;  ///< Then the calls that set it up need not be listed
  Transcript transcript;
  std::vector<std::string> notes;
  std::vector<Picture> pictures;
  std::optional<ProgramRun> last_run;  ///< If nothing was called since
  std::optional<Failure> failure;
  bool failure_is_final = false;  ///< An EXPECT failed, and the code after it is still running
};

struct CheckState {
  std::string id;
  bool hidden = false;
  std::string remark;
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
  CheckState check;
  Trial trial;
};

Context& context();

/// Records a failure that does not unwind the trial.
void record_failure(Failure failure);

/// Waits for what a failed trial left queued. Nothing that goes wrong in it counts.
void settle_sessions();

/// How much of a shrinking budget it takes to see this failure once.
int shrink_cost(const Failure& failure);

}  // namespace gradekit
