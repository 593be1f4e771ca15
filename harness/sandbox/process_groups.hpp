#pragma once

#include <sys/types.h>

#include <map>

#include "harness/sandbox/assets/job_control.hpp"

namespace gradekit {

/// All of a run's processes stay in one real group, by which they are watched and killed. So the
/// groups that a shell makes for its jobs, and which of them is in the foreground, are kept here.
class ProcessGroups {
public:
  /// `run` is that real group, which its first process leads.
  explicit ProcessGroups(pid_t run) : m_run(run) {}

  /// Returns an error, 0, or job_control::as_reply of a group.
  int serve(const job_control::Request& request);

  /// As kill(-group, number) by the thread `sender`, whose own group is 0. Sets errno if it fails.
  bool signal_group(pid_t sender, pid_t group, int number) const;
  /// As a terminal does for Ctrl-C.
  void signal_foreground(int number) const;
  /// Only if the process is one of the run's. Sets errno if it fails.
  bool signal_member(pid_t process, int number) const;

private:
  pid_t group_of(pid_t process) const;
  std::map<pid_t, pid_t> all_groups() const;
  void change_group(const job_control::Request& request);
  pid_t foreground() const { return m_foreground != 0 ? m_foreground : group_of(m_run); }
  bool signal_all_in(pid_t group, int number) const;

  pid_t m_run;
  std::map<pid_t, pid_t> m_noted;  // Groups by process. Empty until the run first changes one
  pid_t m_foreground = 0;          // With 0, the first process's group
};

}  // namespace gradekit
