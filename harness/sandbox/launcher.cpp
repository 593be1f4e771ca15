// Everything that allocates is prepared first. The child borrows its parent's memory, which is much
// quicker than copying it, and makes only system calls. If one fails, it leaves word of which.

#include "harness/sandbox/launcher.hpp"

#include <fcntl.h>
#include <sys/personality.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/syscall.h>

#include <cerrno>
#include <csignal>
#include <optional>

#include "harness/model/probe.hpp"
#include "harness/sandbox/children.hpp"
#include "harness/sandbox/janitor.hpp"
#include "harness/sandbox/landlock.hpp"
#include "harness/sandbox/resource_limits.hpp"
#include "harness/sandbox/syscall_filter.hpp"
#include "harness/util/error.hpp"

namespace gradekit {
namespace {

using Role = Launch::Role;
using Access = FileBarrier::Access;

// Above the child's own four, until exec closes them.
constexpr int executable_fd = 4;
constexpr int answers_fd = 5;
constexpr int requests_fd = 6;
constexpr int first_unused_fd = 7;

struct StartFailure {
  const char* step = nullptr;
  int error = 0;
};

const char* remedy_for(int error) {
  switch (error) {
    case EACCES:
      return ". Set TMPDIR to a folder that is not mounted noexec, and check that every user may "
             "run the compiler";
    case EAGAIN:
      return ". Raise the limit on processes (ulimit -u), or run fewer jobs";
    case EMFILE:
      return ". Raise the limit on open files (ulimit -n), or run fewer jobs";
    default:
      return "";
  }
}

std::vector<char*> pointers_to(const std::vector<std::string>& strings) {
  std::vector<char*> pointers;
  pointers.reserve(strings.size() + 1);
  for (const std::string& text : strings) {
    pointers.push_back(const_cast<char*>(text.c_str()));
  }
  pointers.push_back(nullptr);
  return pointers;
}

class Starter {
public:
  Starter(const Confinement& confinement, const Workspace& workspace, const Launch& what)
      : m_confinement(confinement),
        m_workspace(workspace),
        m_what(what),
        m_limits(confinement, what),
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

  /// The program can then open /dev/stdin and /dev/stdout, as it could anywhere else.
  void hand_over_terminal(int terminal) const {
    const auto user = m_workspace.user();
    const std::string path = fmt::format("/proc/self/fd/{}", terminal);
    if ((user && fchown(terminal, *user, *user) != 0) ||
        (m_files && !m_files->allow(path.c_str(), Access::write))) {
      throw_system_error("cannot give a terminal to a program");
    }
  }

  /// Returns once the child has run its program, or has failed to.
  pid_t start(const Descriptors& descriptors) {
    m_failure = {};
    // No handler of the parent's may run in the child.
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    const pid_t child = vfork();  // NOLINT(clang-analyzer-security.insecureAPI.vfork)
    if (child == 0) {
      become_child(descriptors);  // NOLINT(clang-analyzer-unix.Vfork)
    }
    const int error = errno;
    pthread_sigmask(SIG_SETMASK, &before, nullptr);
    if (child < 0) {
      throw Error("cannot start a process: {}{}", std::generic_category().message(error),
                  remedy_for(error));
    }
    return child;
  }

  const StartFailure& failure() const { return m_failure; }

private:
  [[noreturn, gnu::noinline]] void become_child(const Descriptors& descriptors) {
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
    step("set limits", m_limits.enforce());
    if (m_what.role == Role::program) {
      step("place a descriptor",
           dup2(answers_fd, probe::answer_fd) >= 0 && dup2(requests_fd, probe::request_fd) >= 0);
      // So that a program which depends on an address behaves the same each time. Containers
      // usually refuse this, which `doctor` reports.
      personality(ADDR_NO_RANDOMIZE);
    }
    step("apply the system call filter", !m_filter || m_filter->enforce());
    if (m_what.role == Role::program) {
      // By descriptor, since a separate user cannot enter the folder that holds it.
      syscall(SYS_execveat, executable_fd, "", m_argv.data(), m_environment.data(), AT_EMPTY_PATH);
    } else {
      execve(m_what.executable.c_str(), m_argv.data(), m_environment.data());
    }
    give_up("run it");
  }

  void prepare_file_barrier() {
    const FileBarrier& files = m_files.emplace(m_confinement.landlock);
    const auto allow = [&](const std::string& path, Access access) {
      if (!files.allow(path.c_str(), access)) {
        throw_system_error("cannot open " + path + " to a confined process");
      }
    };
    for (const auto* list : {&m_confinement.readable_paths, &m_what.readable}) {
      for (const std::string& path : *list) {
        allow(path, Access::read);
      }
    }
    allow(m_what.executable, Access::read);
    allow("/dev/null", Access::write);
    allow(m_workspace.path(), Access::write);
  }

  void prepare_filter() {
    const bool own_user = m_confinement.separate_user;
    FilterOptions options;
    options.may_fork = m_what.may_fork || m_what.role == Role::compiler;
    options.may_signal = m_what.may_fork && (own_user || m_confinement.landlock >= 6);
    options.may_truncate = m_confinement.landlock >= 3;
    options.checks_leaks = m_what.checks_leaks;
    options.may_link = m_what.role == Role::program && m_confinement.landlock > 0;
    options.may_change_modes = m_what.role == Role::program && (own_user || m_what.is_instructors);
    options.is_compiler = m_what.role == Role::compiler;
    m_filter.emplace(options);
  }

  [[noreturn]] void give_up(const char* name) {
    m_failure = {name, errno};
    _exit(127);
  }

  void step(const char* name, bool succeeded) {
    if (!succeeded) {
      give_up(name);
    }
  }

  static void reset_signals() {
    for (int number = 1; number < SIGRTMIN; ++number) {
      std::signal(number, SIG_DFL);
    }
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, nullptr);
  }

  void raise_barriers() {
    if (m_files && m_what.role == Role::program) {
      // The sanitizers read their own entry.
      step("open /proc",
           m_files->allow(m_what.reads_all_of_proc ? "/proc" : "/proc/self", Access::read));
    }
    if (const auto user = m_workspace.user()) {
      step("change user", become_user(*user));
    }
    step("drop privileges", drop_capabilities() && forbid_new_privileges());
    step("apply Landlock", !m_files || m_files->enforce());
  }

  void arrange(const Descriptors& descriptors) {
    std::array<int, first_unused_fd> wanted{descriptors[0], descriptors[1],     descriptors[2],
                                            descriptors[3], m_executable.get(), descriptors[4],
                                            descriptors[5]};
    // Moved out of the way first, since one may sit where another belongs.
    for (int& fd : wanted) {
      if (fd >= 0) {
        fd = fcntl(fd, F_DUPFD_CLOEXEC, first_unused_fd);
        step("copy a descriptor", fd >= 0);
      }
    }
    for (int fd = 0; fd < first_unused_fd; ++fd) {
      if (wanted[fd] < 0) {
        close(fd);
      } else {
        step("place a descriptor", dup3(wanted[fd], fd, fd >= executable_fd ? O_CLOEXEC : 0) == fd);
      }
    }
    close_descriptors_from(first_unused_fd);
  }

  const Confinement& m_confinement;
  const Workspace& m_workspace;
  const Launch& m_what;
  ResourceLimits m_limits;
  const Janitor& m_janitor = Janitor::get();
  pid_t m_parent = getpid();
  std::vector<char*> m_argv;
  std::vector<char*> m_environment;
  Fd m_executable;
  std::optional<FileBarrier> m_files;
  std::optional<SyscallFilter> m_filter;
  StartFailure m_failure;
};

}  // namespace

pid_t launch(const Confinement& confinement, const Workspace& workspace, const Launch& what,
             const Descriptors& descriptors) {
  Starter starter(confinement, workspace, what);
  if (isatty(descriptors[0]) != 0) {
    starter.hand_over_terminal(descriptors[0]);
  }
  // Another thread's child may briefly hold a program that was just written, still open.
  for (int tries_left = 200;; --tries_left) {
    const pid_t child = start_child([&] { return starter.start(descriptors); });
    const StartFailure failure = starter.failure();
    if (failure.step == nullptr) {
      return child;
    }
    end_child(child);
    if (failure.error != ETXTBSY || tries_left == 0) {
      throw Error("cannot start {}: could not {}: {}{}", what.argv.front(), failure.step,
                  std::generic_category().message(failure.error), remedy_for(failure.error));
    }
    usleep(10'000);
  }
}

}  // namespace gradekit
