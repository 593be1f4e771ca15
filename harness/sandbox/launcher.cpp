// Everything that allocates is prepared first. The forked child, whose parent may have had other
// threads, then makes only system calls. If one fails, it says which through a pipe that a
// successful exec closes.

#include "harness/sandbox/launcher.hpp"

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/sysinfo.h>
#include <sys/wait.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <optional>

#include "harness/sandbox/janitor.hpp"
#include "harness/sandbox/landlock.hpp"
#include "harness/sandbox/syscall_filter.hpp"
#include "harness/util/error.hpp"

namespace gradekit {
namespace {

using Role = Launch::Role;
using Access = FileBarrier::Access;

// Above the child's own four, until exec closes them.
constexpr int report_fd = 4;
constexpr int executable_fd = 5;
constexpr int first_unused_fd = 6;

struct StartFailure {
  const char* step;  // A literal, so the parent has it at the same address
  int error;
};

std::vector<char*> pointers_to(const std::vector<std::string>& strings) {
  std::vector<char*> pointers;
  pointers.reserve(strings.size() + 1);
  for (const std::string& text : strings) {
    pointers.push_back(const_cast<char*>(text.c_str()));
  }
  pointers.push_back(nullptr);
  return pointers;
}

bool limit(int resource, rlim_t soft, rlim_t hard) {
  const auto which = static_cast<decltype(RLIMIT_CPU)>(resource);
  rlimit current{};
  getrlimit(which, &current);
  const rlimit wanted{std::min(soft, current.rlim_max), std::min(hard, current.rlim_max)};
  return setrlimit(which, &wanted) == 0;
}

bool limit_if_set(int resource, rlim_t value) {
  return value == 0 || limit(resource, value, value);
}

rlim_t megabytes(int count) {
  return static_cast<rlim_t>(count) << 20;
}

class Starter {
public:
  Starter(const Confinement& confinement, const Workspace& workspace, const Launch& what)
      : m_confinement(confinement),
        m_workspace(workspace),
        m_what(what),
        m_argv(pointers_to(what.argv)),
        m_environment(pointers_to(what.environment)),
        m_executable(open(what.executable.c_str(), O_PATH | O_CLOEXEC)) {
    if (!m_executable) {
      throw_system_error("cannot start " + what.executable);
    }
    if (what.role != Role::trusted && confinement.landlock > 0) {
      prepare_file_barrier();
    }
    if (what.role != Role::trusted && confinement.seccomp) {
      prepare_filter();
    }
  }

  [[noreturn]] void become_child(const Descriptors& descriptors, int report) {
    m_report = report;
    step("start a session", setsid() >= 0);
    m_janitor.watch(getpid());
    reset_signals();
    umask(022);
    if (m_what.role != Role::trusted && !m_confinement.covered_paths.empty()) {
      step("cover the private folders", cover_paths(m_confinement.covered_paths));
    }
    step("enter the working folder", chdir(m_workspace.path().c_str()) == 0);
    if (m_what.role != Role::trusted) {
      raise_barriers();
    }
    // Changing user clears this, so it comes after. The parent may have died in between.
    step("follow the grader", prctl(PR_SET_PDEATHSIG, SIGKILL) == 0 && getppid() == m_parent);
    arrange(descriptors);
    step("set limits", set_limits());
    step("apply the system call filter", !m_filter || m_filter->enforce());
    if (m_what.role == Role::program) {
      // By descriptor, since a separate user cannot enter the folder that holds it.
      syscall(SYS_execveat, executable_fd, "", m_argv.data(), m_environment.data(), AT_EMPTY_PATH);
    } else {
      execve(m_what.executable.c_str(), m_argv.data(), m_environment.data());
    }
    give_up("run it");
  }

private:
  void prepare_file_barrier() {
    const FileBarrier& files = m_files.emplace(m_confinement.landlock);
    for (const auto* list : {&m_confinement.readable_paths, &m_what.readable}) {
      for (const std::string& path : *list) {
        files.allow(path.c_str(), Access::read);
      }
    }
    files.allow(m_what.executable.c_str(), Access::read);
    files.allow("/dev/null", Access::write);
    files.allow(m_workspace.path().c_str(), Access::write);
  }

  void prepare_filter() {
    const bool own_user = m_confinement.separate_user;
    FilterOptions options;
    options.may_fork = m_what.may_fork || m_what.role == Role::compiler;
    options.may_signal = m_what.may_fork && (own_user || m_confinement.landlock >= 6);
    options.may_truncate = m_confinement.landlock >= 3;
    options.checks_leaks = m_what.checks_leaks;
    options.fakes_chmod = m_what.role == Role::compiler;
    m_filter.emplace(options);
  }

  [[noreturn]] void give_up(const char* name) const {
    const StartFailure failure{name, errno};
    write_all(m_report, {reinterpret_cast<const char*>(&failure), sizeof failure});
    _exit(127);
  }

  void step(const char* name, bool succeeded) const {
    if (!succeeded) {
      give_up(name);
    }
  }

  static void reset_signals() {
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, nullptr);
    for (int number = 1; number < SIGRTMIN; ++number) {
      std::signal(number, SIG_DFL);
    }
  }

  void raise_barriers() const {
    if (m_files && m_what.role == Role::program) {
      // The sanitizers read their own entry. A forked child's entry cannot be named in advance.
      m_files->allow(m_what.may_fork ? "/proc" : "/proc/self", Access::read);
    }
    if (const auto user = m_workspace.user()) {
      step("change user", become_user(*user));
    }
    step("drop privileges", drop_capabilities() && forbid_new_privileges());
    step("apply Landlock", !m_files || m_files->enforce());
  }

  void arrange(const Descriptors& descriptors) {
    std::array<int, first_unused_fd> wanted{descriptors[0], descriptors[1], descriptors[2],
                                            descriptors[3], m_report,       m_executable.get()};
    // Moved out of the way first, since one may sit where another belongs.
    for (int& fd : wanted) {
      if (fd >= 0) {
        fd = fcntl(fd, F_DUPFD_CLOEXEC, first_unused_fd);
        step("copy a descriptor", fd >= 0);
      }
    }
    m_report = wanted[report_fd];
    for (int fd = 0; fd < first_unused_fd; ++fd) {
      if (wanted[fd] < 0) {
        close(fd);
      } else {
        step("place a descriptor", dup3(wanted[fd], fd, fd >= report_fd ? O_CLOEXEC : 0) == fd);
      }
    }
    m_report = report_fd;
    close_descriptors_from(first_unused_fd);
  }

  // The kernel counts all of a user's tasks, so under a shared user id this can only be rough.
  rlim_t task_limit() const {
    struct sysinfo system {};
    if (m_what.tasks == 0 || m_confinement.separate_user || sysinfo(&system) != 0) {
      return static_cast<rlim_t>(m_what.tasks);
    }
    constexpr rlim_t room_for_others = 1000;
    return system.procs + static_cast<rlim_t>(m_what.tasks) + room_for_others;
  }

  bool set_limits() const {
    const auto cpu = static_cast<rlim_t>(m_what.cpu_seconds);
    return limit(RLIMIT_CORE, 0, 0) && (cpu == 0 || limit(RLIMIT_CPU, cpu, cpu + 1)) &&
           limit_if_set(RLIMIT_AS, megabytes(m_what.address_space_mb)) &&
           limit_if_set(RLIMIT_STACK, megabytes(m_what.stack_mb)) &&
           limit_if_set(RLIMIT_FSIZE, megabytes(m_what.file_mb)) &&
           limit_if_set(RLIMIT_NPROC, task_limit()) &&
           limit_if_set(RLIMIT_NOFILE, m_what.role == Role::program ? 64 : 0);
  }

  const Confinement& m_confinement;
  const Workspace& m_workspace;
  const Launch& m_what;
  const Janitor& m_janitor = Janitor::get();
  pid_t m_parent = getpid();
  std::vector<char*> m_argv;
  std::vector<char*> m_environment;
  Fd m_executable;
  std::optional<FileBarrier> m_files;
  std::optional<SyscallFilter> m_filter;
  int m_report = -1;
};

}  // namespace

pid_t launch(const Confinement& confinement, const Workspace& workspace, const Launch& what,
             const Descriptors& descriptors) {
  Starter starter(confinement, workspace, what);
  // Another thread's child may briefly hold a program that was just written, still open.
  for (int tries_left = 200;; --tries_left) {
    Pipe report;
    const pid_t child = fork();
    if (child < 0) {
      throw_system_error("cannot start a process");
    }
    if (child == 0) {
      starter.become_child(descriptors, report.write.get());
    }
    report.write.close();
    StartFailure failure{};
    ssize_t size = 0;
    while ((size = read(report.read.get(), &failure, sizeof failure)) < 0 && errno == EINTR) {
    }
    if (size != sizeof failure) {
      return child;
    }
    Janitor::get().forget(child);
    waitpid(child, nullptr, 0);
    if (failure.error != ETXTBSY || tries_left == 0) {
      errno = failure.error;
      throw_system_error(fmt::format("cannot start {} (see 'gradekit doctor'): could not {}",
                                     what.argv.front(), failure.step));
    }
    usleep(10'000);
  }
}

}  // namespace gradekit
