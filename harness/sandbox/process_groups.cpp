// No fork is seen here. So a process is in the group that was noted for it, or else in that of its
// nearest noted ancestor, and every process is noted before any changes its group.

#include "harness/sandbox/process_groups.hpp"

#include <fmt/core.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <map>
#include <mutex>

#include "harness/util/fd.hpp"
#include "harness/util/files.hpp"

namespace gradekit {
namespace {

using GroupTable = std::map<pid_t, pid_t>;  // By process

struct Jobs {
  GroupTable noted;
  pid_t foreground = 0;  // With 0, the first process's group
};

std::mutex jobs_mutex;
std::map<pid_t, Jobs> jobs_of_runs;  // Only of those that have changed a group

pid_t id_in_status(pid_t thread, std::string_view name) {
  const std::string status = try_read_file(fmt::format("/proc/{}/status", thread)).value_or("");
  const std::size_t at = status.find(name);
  return at == std::string::npos ? 0 : std::atoi(status.c_str() + at + name.size());
}

// 0 for a stranger, and for an orphan that was never noted, whose group is lost with its parent.
pid_t group_of(pid_t run, pid_t process) {
  const auto jobs = jobs_of_runs.find(run);
  for (; process > 0 && getpgid(process) == run; process = id_in_status(process, "\nPPid:")) {
    if (jobs == jobs_of_runs.end()) {
      return run;
    }
    if (jobs->second.noted.contains(process)) {
      return jobs->second.noted.at(process);
    }
  }
  return 0;
}

GroupTable all_groups(pid_t run) {
  GroupTable groups;
  std::error_code error;
  for (fs::directory_iterator entry("/proc", error), end; !error && entry != end;
       entry.increment(error)) {
    const pid_t process = std::atoi(entry->path().filename().c_str());
    if (const pid_t group = group_of(run, process); group != 0) {
      groups[process] = group;
    }
  }
  return groups;
}

Jobs& jobs_to_change(pid_t run) {
  GroupTable groups = all_groups(run);
  Jobs& jobs = jobs_of_runs[run];
  jobs.noted = std::move(groups);
  return jobs;
}

bool descends_from(pid_t process, pid_t ancestor) {
  while (process > 0 && process != ancestor) {
    process = id_in_status(process, "\nPPid:");
  }
  return process == ancestor;
}

// A parent that moves its child is in a race with that child's own forks, which it would usually
// win if asking took no time. So what the child has started goes with it.
void change_group(pid_t run, const job_control::Request& request) {
  GroupTable& noted = jobs_to_change(run).noted;
  const pid_t old_group = noted[request.process];
  const bool is_by_parent = id_in_status(request.thread, "\nTgid:") != request.process;
  for (auto& [process, group] : noted) {
    if (process == request.process ||
        (is_by_parent && group == old_group && descends_from(process, request.process))) {
      group = request.group == 0 ? request.process : request.group;
    }
  }
}

pid_t foreground_of(pid_t run) {
  const auto jobs = jobs_of_runs.find(run);
  return jobs != jobs_of_runs.end() && jobs->second.foreground != 0 ? jobs->second.foreground
                                                                    : group_of(run, run);
}

bool signal_all_in(pid_t run, pid_t group, int number) {
  if (group == run && !jobs_of_runs.contains(run)) {
    return killpg(run, number) == 0;
  }
  bool has_reached = false;
  int error = ESRCH;
  for (const auto& [process, its_group] : all_groups(run)) {
    if (its_group == group) {
      has_reached |= signal_member(run, process, number);
      error = errno == EINVAL ? EINVAL : ESRCH;
    }
  }
  errno = error;
  return has_reached;
}

}  // namespace

int serve_job_control(pid_t run, const job_control::Request& request) {
  using enum job_control::Request::Call;
  const std::lock_guard lock(jobs_mutex);
  if (request.group < 0) {
    return EINVAL;
  }
  if (request.process <= 0 || getpgid(request.process) != run) {
    return ESRCH;
  }
  switch (request.call) {
    case set_group:
      change_group(run, request);
      return 0;
    case set_foreground:
      jobs_to_change(run).foreground = request.group;
      return 0;
    case get_group: {
      const pid_t group = group_of(run, request.process);
      return job_control::as_reply(group == 0 ? request.process : group);
    }
    case get_foreground:
      return job_control::as_reply(foreground_of(run));
  }
  return EINVAL;
}

bool signal_group(pid_t run, pid_t sender, pid_t group, int number) {
  const std::lock_guard lock(jobs_mutex);
  return signal_all_in(run, group != 0 ? group : group_of(run, id_in_status(sender, "\nTgid:")),
                       number);
}

void signal_foreground(pid_t run, int number) {
  const std::lock_guard lock(jobs_mutex);
  // posix_spawn makes a group without asking, so only its leader is known.
  if (const pid_t group = foreground_of(run); !signal_all_in(run, group, number)) {
    signal_member(run, group, number);
  }
}

// By descriptor, as a process id may pass to a stranger at any moment.
bool signal_member(pid_t run, pid_t process, int number) {
  const Fd opened(static_cast<int>(syscall(SYS_pidfd_open, process, 0)));
  if (!opened || getpgid(process) != run) {
    errno = EPERM;
    return false;
  }
  return syscall(SYS_pidfd_send_signal, opened.get(), number, nullptr, 0) == 0;
}

void forget_groups(pid_t run) {
  const std::lock_guard lock(jobs_mutex);
  jobs_of_runs.erase(run);
}

}  // namespace gradekit
