#pragma once

// All of a run's processes stay in one real group, by which they are watched and killed. So the
// groups that a shell makes for its jobs, and which of them is in the foreground, are kept here.
// `run` is always that real group, which its first process leads.

#include <sys/types.h>

#include "harness/sandbox/assets/job_control.hpp"

namespace gradekit {

/// Returns an error, 0, or job_control::as_reply of a group.
int serve_job_control(pid_t run, const job_control::Request& request);

/// As kill(-group, number) by the thread `sender`, whose own group is 0. Sets errno if it fails.
bool signal_group(pid_t run, pid_t sender, pid_t group, int number);
/// As a terminal does for Ctrl-C.
void signal_foreground(pid_t run, int number);
/// Only if the process is one of the run's. Sets errno if it fails.
bool signal_member(pid_t run, pid_t process, int number);

/// Once the run has ended, and before its id can be another's.
void forget_groups(pid_t run);

}  // namespace gradekit
