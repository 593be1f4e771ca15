#include "harness/sandbox/syscall_filter.hpp"

#include <fcntl.h>
#include <linux/fs.h>
#include <linux/seccomp.h>
#include <linux/sockios.h>
#include <sched.h>
#include <seccomp.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/prctl.h>

#include <cerrno>
#include <csignal>
#include <map>
#include <memory>
#include <mutex>

#include "harness/util/error.hpp"
#include "harness/util/fd.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

// A filter is compiled once, with this in place of the process id. Each child puts in its own.
constexpr std::uint32_t own_process = 0x6b1d5eed;

constexpr const char* always_denied =
    "socket socketcall socketpair connect bind listen io_uring_setup io_uring_enter "
    "io_uring_register setsid unshare setns mount umount2 pivot_root chroot open_tree "
    "move_mount fsopen fsmount fspick mount_setattr bpf perf_event_open userfaultfd keyctl add_key "
    "request_key ipc shmget shmat shmctl msgget msgsnd msgrcv msgctl semget semop semtimedop "
    "semctl "
    "mq_open mq_unlink memfd_create memfd_secret fallocate mknod mknodat "
    "chown fchown lchown fchownat pidfd_open pidfd_getfd pidfd_send_signal tkill "
    "process_vm_readv process_vm_writev process_madvise kcmp migrate_pages move_pages setpriority "
    "ioprio_set open_by_handle_at inotify_init inotify_init1 fanotify_init sync syncfs syslog";

// Newer than libseccomp 2.5. Recent calls have one number on every architecture.
constexpr int fchmodat2_call = 452;
constexpr int setxattrat_call = 463;
constexpr int removexattrat_call = 466;
constexpr int file_setattr_call = 469;

scmp_arg_cmp masked(unsigned argument, std::uint64_t mask, std::uint64_t value) {
  return {argument, SCMP_CMP_MASKED_EQ, mask, value};
}

// The kernel ignores the upper half of an int, so the filter must too.
scmp_arg_cmp equals(unsigned argument, std::uint32_t value) {
  return masked(argument, 0xFFFF'FFFF, value);
}

scmp_arg_cmp differs(unsigned argument, std::uint32_t value) {
  return {argument, SCMP_CMP_NE, value, 0};
}

class Rules {
public:
  void deny(int call, int error, const std::vector<scmp_arg_cmp>& when = {}) {
    if (seccomp_rule_add_array(m_context.get(), SCMP_ACT_ERRNO(error), call,
                               static_cast<unsigned>(when.size()), when.data()) != 0) {
      throw Error("cannot build the system call filter, at call {}", call);
    }
  }

  void deny(std::string_view names, int error, const std::vector<scmp_arg_cmp>& when = {}) {
    for (const std::string& name : split(names, ' ')) {
      // Negative for a call that this architecture lacks.
      if (const int call = seccomp_syscall_resolve_name(name.c_str()); call >= 0) {
        deny(call, error, when);
      }
    }
  }

  std::vector<sock_filter> compile() const {
    Pipe pipe;
    std::vector<sock_filter> program(BPF_MAXINSNS);
    if (seccomp_export_bpf(m_context.get(), pipe.write.get()) != 0) {
      throw Error("cannot compile the system call filter");
    }
    const ssize_t size =
        read(pipe.read.get(), program.data(), program.size() * sizeof(sock_filter));
    program.resize(static_cast<std::size_t>(std::max<ssize_t>(size, 0)) / sizeof(sock_filter));
    return program;
  }

private:
  std::unique_ptr<void, decltype(&seccomp_release)> m_context{seccomp_init(SCMP_ACT_ALLOW),
                                                              seccomp_release};
};

void protect_other_processes(Rules& rules, const FilterOptions& options) {
  if (!options.may_signal) {
    rules.deny("kill tgkill rt_sigqueueinfo rt_tgsigqueueinfo", EPERM, {differs(0, own_process)});
    // So that this signal can only have come from outside.
    rules.deny("kill", EPERM, {equals(1, SIGKILL)});
    rules.deny("tgkill", EPERM, {equals(2, SIGKILL)});
  }
  // A shell expects this to work, but all must stay in the one group that is watched and killed.
  rules.deny("setpgid", options.may_fork ? 0 : EPERM);
  rules.deny("prlimit64 sched_setaffinity sched_setscheduler sched_setparam sched_setattr", EPERM,
             {differs(0, 0)});
  // These have the kernel send a signal later.
  for (const int command : {F_SETOWN, F_SETOWN_EX, F_SETLEASE}) {
    rules.deny("fcntl fcntl64", EPERM, {equals(1, command)});
  }
  for (const std::uint32_t request : {FIOSETOWN, SIOCSPGRP, TIOCSTI}) {
    rules.deny("ioctl", EPERM, {equals(1, request)});
  }
  rules.deny("prctl", EPERM, {equals(0, PR_SET_PDEATHSIG)});
  if (!options.checks_leaks) {
    rules.deny("ptrace", EPERM);
  }
}

void limit_new_processes(Rules& rules, const FilterOptions& options) {
  // The flags of clone3 cannot be inspected. Told that it is absent, the C library uses clone.
  rules.deny("clone3", ENOSYS);
  rules.deny("clone", EPERM, {masked(0, CLONE_NEWUSER, CLONE_NEWUSER)});
  rules.deny("clone", EPERM, {masked(0, CLONE_PARENT, CLONE_PARENT)});
  if (!options.may_fork) {
    rules.deny("fork vfork", EAGAIN);
    rules.deny("clone", EAGAIN,
               {masked(0, CLONE_THREAD | (options.checks_leaks ? CLONE_UNTRACED : 0), 0)});
  }
}

void protect_files(Rules& rules, const FilterOptions& options) {
  if (!options.may_link) {
    rules.deny("link linkat", EPERM);
  }
  if (options.is_compiler) {
    rules.deny("symlink symlinkat", EPERM);
  }
  if (!options.may_change_modes) {
    // Linkers insist that it succeeds.
    const int chmod_error = options.is_compiler ? 0 : EPERM;
    rules.deny("chmod fchmodat", chmod_error);
    rules.deny(fchmodat2_call, chmod_error);
    // Copying a file ends with this.
    rules.deny("fchmod", 0);
    rules.deny("utime utimes futimesat utimensat", EPERM);
  }
  // Tools that copy a file's mode go on after this error, but not after EPERM.
  rules.deny("setxattr lsetxattr fsetxattr removexattr lremovexattr fremovexattr", EOPNOTSUPP);
  for (const int call : {setxattrat_call, removexattrat_call, file_setattr_call}) {
    rules.deny(call, EPERM);
  }
  for (const std::uint32_t request : {FS_IOC_SETFLAGS, FS_IOC_FSSETXATTR}) {
    rules.deny("ioctl", EPERM, {equals(1, request)});
  }
  if (!options.may_truncate) {
    rules.deny("truncate truncate64", EPERM);
    rules.deny("openat2", ENOSYS);
    for (const int mode : {O_RDONLY, O_ACCMODE}) {
      rules.deny("open", EPERM, {masked(1, O_ACCMODE | O_TRUNC, mode | O_TRUNC)});
      rules.deny("openat", EPERM, {masked(2, O_ACCMODE | O_TRUNC, mode | O_TRUNC)});
    }
  }
}

std::vector<sock_filter> compile_filter(const FilterOptions& options) {
  Rules rules;
  rules.deny(always_denied, EPERM);
  // Shared memory can be held without counting as the process's own.
  rules.deny("mmap", EPERM, {masked(3, MAP_SHARED | MAP_ANONYMOUS, MAP_SHARED | MAP_ANONYMOUS)});
  protect_other_processes(rules, options);
  limit_new_processes(rules, options);
  protect_files(rules, options);
  return rules.compile();
}

}  // namespace

SyscallFilter::SyscallFilter(const FilterOptions& options) {
  static std::mutex mutex;
  static std::map<FilterOptions, std::vector<sock_filter>> compiled;
  const std::lock_guard lock(mutex);
  if (!compiled.contains(options)) {
    compiled[options] = compile_filter(options);
  }
  m_program = compiled[options];
}

bool SyscallFilter::enforce() const {
  for (sock_filter& instruction : m_program) {
    if (instruction.k == own_process) {
      instruction.k = static_cast<std::uint32_t>(getpid());
    }
  }
  const sock_fprog program{static_cast<unsigned short>(m_program.size()), m_program.data()};
  return prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &program) == 0;
}

bool forbid_new_privileges() {
  return prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0;
}

}  // namespace gradekit
