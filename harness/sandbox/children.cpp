#include "harness/sandbox/children.hpp"

#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <csignal>
#include <mutex>
#include <set>

#include "harness/sandbox/janitor.hpp"

namespace gradekit {
namespace {

std::mutex children_mutex;
std::set<pid_t> known_children;
// A child may end before it is known, and would look like an orphan.
std::atomic<int> starts_under_way = 0;

struct StartUnderWay {
  StartUnderWay() { ++starts_under_way; }
  ~StartUnderWay() { --starts_under_way; }
};

// Zero if there is none. It is left to be reaped.
pid_t first_ended_child() {
  siginfo_t info{};
  return waitid(P_ALL, 0, &info, WEXITED | WNOHANG | WNOWAIT) == 0 ? info.si_pid : 0;
}

}  // namespace

pid_t start_child(const std::function<pid_t()>& start) {
  [[maybe_unused]] static const int adopts = prctl(PR_SET_CHILD_SUBREAPER, 1);
  const StartUnderWay under_way;
  const pid_t child = start();
  const std::lock_guard lock(children_mutex);
  known_children.insert(child);
  return child;
}

// The group is killed before its leader is reaped, while the id cannot be anybody else's.
int end_child(pid_t child) {
  kill(-child, SIGKILL);
  Janitor::get().forget(child);
  int status = 0;
  while (waitpid(child, &status, 0) < 0 && errno == EINTR) {
  }
  while (waitpid(-child, nullptr, 0) > 0 || errno == EINTR) {
  }
  const std::lock_guard lock(children_mutex);
  known_children.erase(child);
  return status;
}

void reap_orphans() {
  const std::lock_guard lock(children_mutex);
  while (const pid_t child = first_ended_child()) {
    // One of this session is for other code to reap, such as a judge that calls system().
    if (starts_under_way > 0 || known_children.contains(child) || getsid(child) == getsid(0)) {
      return;
    }
    waitpid(child, nullptr, WNOHANG);
  }
}

}  // namespace gradekit
