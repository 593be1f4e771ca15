// No fork is seen here. So a process is in the group that was noted for it, or else in that of its
// nearest noted ancestor, and every process is noted before any changes its group.

#include "harness/sandbox/process_groups.hpp"

#include <sys/syscall.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>

#include "harness/sandbox/procfs.hpp"
#include "harness/util/fd.hpp"

namespace gradekit {
namespace {

pid_t id_in_status(pid_t thread, std::string_view name) {
  return static_cast<pid_t>(procfs::field(procfs::read_entry(thread, "status"), name));
}

bool descends_from(pid_t process, pid_t ancestor) {
  while (process > 0 && process != ancestor) {
    process = id_in_status(process, "\nPPid:");
  }
  return process == ancestor;
}

}  // namespace

// 0 for a stranger, and for an orphan that was never noted, whose group is lost with its parent.
pid_t ProcessGroups::group_of(pid_t process) const {
  for (; process > 0 && getpgid(process) == m_run; process = id_in_status(process, "\nPPid:")) {
    if (m_noted.empty()) {
      return m_run;
    }
    if (m_noted.contains(process)) {
      return m_noted.at(process);
    }
  }
  return 0;
}

std::map<pid_t, pid_t> ProcessGroups::all_groups() const {
  std::map<pid_t, pid_t> groups;
  for (const pid_t process : procfs::ids_in("/proc")) {
    if (const pid_t group = group_of(process); group != 0) {
      groups[process] = group;
    }
  }
  return groups;
}

// A parent that moves its child is in a race with that child's own forks, which it would usually
// win if asking took no time. So what the child has started goes with it.
void ProcessGroups::change_group(const job_control::Request& request) {
  m_noted = all_groups();
  const pid_t old_group = m_noted[request.process];
  const bool is_by_parent = id_in_status(request.thread, "\nTgid:") != request.process;
  for (auto& [process, group] : m_noted) {
    if (process == request.process ||
        (is_by_parent && group == old_group && descends_from(process, request.process))) {
      group = request.group == 0 ? request.process : request.group;
    }
  }
}

bool ProcessGroups::signal_all_in(pid_t group, int number) const {
  if (group == m_run && m_noted.empty()) {
    return killpg(m_run, number) == 0;
  }
  bool has_reached = false;
  int error = ESRCH;
  for (const auto& [process, its_group] : all_groups()) {
    if (its_group == group) {
      has_reached |= signal_member(process, number);
      error = errno == EINVAL ? EINVAL : ESRCH;
    }
  }
  errno = error;
  return has_reached;
}

int ProcessGroups::serve(const job_control::Request& request) {
  using enum job_control::Request::Call;
  if (request.group < 0) {
    return EINVAL;
  }
  if (request.process <= 0 || getpgid(request.process) != m_run) {
    return ESRCH;
  }
  switch (request.call) {
    case set_group:
      change_group(request);
      return 0;
    case set_foreground:
      m_noted = all_groups();
      m_foreground = request.group;
      return 0;
    case get_group: {
      const pid_t group = group_of(request.process);
      return job_control::as_reply(group == 0 ? request.process : group);
    }
    case get_foreground:
      return job_control::as_reply(foreground());
  }
  return EINVAL;
}

bool ProcessGroups::signal_group(pid_t sender, pid_t group, int number) const {
  return signal_all_in(group != 0 ? group : group_of(id_in_status(sender, "\nTgid:")), number);
}

void ProcessGroups::signal_foreground(int number) const {
  // posix_spawn makes a group without asking, so only its leader is known.
  if (const pid_t group = foreground(); !signal_all_in(group, number)) {
    signal_member(group, number);
  }
}

// By descriptor, as a process id may pass to a stranger at any moment.
bool ProcessGroups::signal_member(pid_t process, int number) const {
  const Fd opened(static_cast<int>(syscall(SYS_pidfd_open, process, 0)));
  if (!opened || getpgid(process) != m_run) {
    errno = EPERM;
    return false;
  }
  return syscall(SYS_pidfd_send_signal, opened.get(), number, nullptr, 0) == 0;
}

}  // namespace gradekit
