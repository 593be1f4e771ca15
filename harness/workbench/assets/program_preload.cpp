// Loaded into a program that may start others, and into those. Beyond what a command's processes
// get, it has the process groups of sandbox/process_groups.hpp.

#include <sys/ioctl.h>

// NOLINTBEGIN(bugprone-suspicious-include)
#include "harness/sandbox/assets/broker_client.cpp"
#include "harness/sandbox/assets/job_control.hpp"
#include "harness/workbench/assets/command_preload.cpp"
// NOLINTEND(bugprone-suspicious-include)

namespace {

using JobCall = gradekit::job_control::Request::Call;

// The group that was asked for, 0 for a change, or -1.
int ask_about_job(JobCall call, pid_t process, pid_t group = 0) {
  gradekit::job_control::Request request{
      call, 0, process == 0 ? static_cast<int>(syscall(SYS_getpid)) : process, group};
  const int error = errno;
  if (ask(request) != 0 && errno > 0) {
    return -1;
  }
  const int answer = gradekit::job_control::as_reply(errno);
  errno = error;
  return answer;
}

int ask_about_terminal(JobCall call, int terminal, pid_t group = 0) {
  winsize size{};
  return syscall(SYS_ioctl, terminal, TIOCGWINSZ, &size) == 0 ? ask_about_job(call, 0, group) : -1;
}

}  // namespace

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
extern "C" {

// With EPERM, the program has closed the socket. The real group is then all that there is.
int setpgid(pid_t process, pid_t group) noexcept {
  return ask_about_job(JobCall::set_group, process, group) == 0 || errno == EPERM ? 0 : -1;
}

pid_t getpgid(pid_t process) noexcept {
  const int group = ask_about_job(JobCall::get_group, process);
  return group > 0 ? group : static_cast<pid_t>(syscall(SYS_getpgid, process));
}

int setpgrp() noexcept {
  return setpgid(0, 0);
}

pid_t getpgrp() noexcept {
  return getpgid(0);
}

int tcsetpgrp(int terminal, pid_t group) noexcept {
  return ask_about_terminal(JobCall::set_foreground, terminal, group);
}

pid_t tcgetpgrp(int terminal) noexcept {
  return ask_about_terminal(JobCall::get_foreground, terminal);
}

int killpg(pid_t group, int signal) noexcept {
  errno = group < 0 ? EINVAL : errno;
  return group < 0 ? -1 : send_signal(-group, signal);
}
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
