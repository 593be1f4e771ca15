#include "harness/sandbox/janitor.hpp"

#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <set>

#include "harness/util/error.hpp"

namespace gradekit {
namespace {

constexpr std::array ending_signals{SIGINT, SIGTERM, SIGHUP, SIGQUIT};

// An order is a group's id to watch, or its negative to forget. The pipe ends when the grader does.
[[noreturn]] void serve(int orders, const fs::path& folder) {
  setsid();
  for (const int signal : ending_signals) {
    std::signal(signal, SIG_IGN);
  }
  dup2(orders, 0);
  close_descriptors_from(1);
  std::set<pid_t> groups;
  pid_t order = 0;
  while (read(0, &order, sizeof order) == sizeof order) {
    if (order > 0) {
      groups.insert(order);
    } else {
      groups.erase(-order);
    }
  }
  for (const pid_t group : groups) {
    kill(-group, SIGKILL);
  }
  remove_tree(folder);
  _exit(0);
}

}  // namespace

// An interrupt between making the folder and starting the janitor would leave the folder behind.
class Janitor::HeldSignals {
public:
  HeldSignals() {
    sigset_t held;
    sigemptyset(&held);
    for (const int signal : ending_signals) {
      sigaddset(&held, signal);
    }
    pthread_sigmask(SIG_BLOCK, &held, &m_before);
  }
  HeldSignals(const HeldSignals&) = delete;
  HeldSignals& operator=(const HeldSignals&) = delete;
  ~HeldSignals() { pthread_sigmask(SIG_SETMASK, &m_before, nullptr); }

private:
  sigset_t m_before{};
};

const Janitor& Janitor::get() {
  static const Janitor janitor{HeldSignals()};
  return janitor;
}

Janitor::Janitor(const HeldSignals& /*held*/) {
  // If whatever started gradekit ignores this, no child's ending could be learnt.
  std::signal(SIGCHLD, SIG_DFL);
  chmod(folder().c_str(), 0711);
  Pipe pipe;
  m_process = fork();
  if (m_process < 0) {
    throw_system_error("cannot start a process (is 'ulimit -u' too low?)");
  }
  if (m_process == 0) {
    serve(pipe.read.get(), folder());
  }
  m_orders = std::move(pipe.write);
}

Janitor::~Janitor() {
  m_orders.close();
  waitpid(m_process, nullptr, 0);
}

void Janitor::watch(pid_t group) const {
  write_all(m_orders.get(), {reinterpret_cast<const char*>(&group), sizeof group});
}

void Janitor::forget(pid_t group) const {
  watch(-group);
}

void close_descriptors_from(int first) {
  if (syscall(SYS_close_range, first, ~0U, 0) != 0) {
    const long end = std::min(sysconf(_SC_OPEN_MAX), 8192L);
    for (int fd = first; fd < end; ++fd) {
      close(fd);
    }
  }
}

}  // namespace gradekit
