// Linked last into every program: the program's side of sandbox/broker.hpp. Each function makes its
// own system call, and asks the supervisor only if a barrier refuses that. They are weak, and call
// little of the C library, as a student may have a link or a send of their own.

#include <fcntl.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <unistd.h>
#include <utime.h>

#include <cerrno>
#include <cstdio>

#include "harness/model/probe.hpp"

// From shared_places.cpp.
extern "C" const char* gradekit_real_path(const char* path, char (&room)[4096]);

namespace {

// Points `name` at what stands for it, for as long as this lives.
class RealPath {
public:
  explicit RealPath(const char*& name) { name = gradekit_real_path(name, m_room); }

private:
  char m_room[4096];
};

using gradekit::probe::Request;
using gradekit::probe::request_fd;
using Call = Request::Call;

// `name` in the open folder `base`, or `base` itself if there is no name.
template <std::size_t size>
void set_path(char (&path)[size], int base, const char* name) {
  char link[32] = "/proc/self/cwd";
  if (base != AT_FDCWD) {
    std::snprintf(link, sizeof link, "/proc/self/fd/%d", base);
  }
  const bool is_absolute = name != nullptr && *name == '/';
  const long length = is_absolute ? 0 : syscall(SYS_readlinkat, AT_FDCWD, link, path, size - 1);
  if (length >= 0 && name != nullptr) {
    std::snprintf(path + length, size - static_cast<std::size_t>(length), "/%s", name);
  }
}

void lock_socket(short type) {
  struct flock whole {};
  whole.l_type = type;
  syscall(SYS_fcntl, request_fd, F_SETLKW, &whole);
}

// Processes and threads share the socket, so they take turns. Signals wait, as a handler may ask
// too.
template <class AnyRequest>
int ask(AnyRequest& request) {
  const unsigned long all_signals = ~0UL;
  unsigned long blocked = 0;
  syscall(SYS_rt_sigprocmask, SIG_BLOCK, &all_signals, &blocked, sizeof blocked);
  static bool is_asking = false;
  while (__atomic_test_and_set(&is_asking, __ATOMIC_ACQUIRE)) {
    syscall(SYS_sched_yield);
  }
  lock_socket(F_WRLCK);
  request.thread = static_cast<int>(syscall(SYS_gettid));
  gradekit::probe::Reply reply{0, EPERM};
  bool is_open = syscall(SYS_write, request_fd, &request, sizeof request) > 0;
  // A process that was killed may have left its reply.
  while (is_open && reply.thread != request.thread) {
    is_open = syscall(SYS_read, request_fd, &reply, sizeof reply) > 0;
  }
  lock_socket(F_UNLCK);
  __atomic_clear(&is_asking, __ATOMIC_RELEASE);
  syscall(SYS_rt_sigprocmask, SIG_SETMASK, &blocked, nullptr, sizeof blocked);
  errno = reply.error;
  return reply.error == 0 ? 0 : -1;
}

int ask_about(Call call, int base, const char* name, Request request = {}) {
  request.call = call;
  set_path(request.path, base, name);
  return ask(request);
}

int ask_for_name(Call call, int base, const char* name, int new_base, const char* new_name) {
  Request request{};
  set_path(request.new_path, new_base, new_name);
  return ask_about(call, base, name, request);
}

int ask_for_mode(int base, const char* name, mode_t mode) {
  return ask_about(Call::chmod, base, name, {.number = static_cast<int>(mode)});
}

int set_times(int base, const char* name, const timespec* times, int flags) {
  RealPath real(name);
  const auto result = static_cast<int>(syscall(SYS_utimensat, base, name, times, flags));
  if (result == 0 || errno != EPERM || flags != 0) {
    return result;
  }
  const timespec now{0, UTIME_NOW};
  return ask_about(
      Call::set_times, base, name,
      {.times = {times != nullptr ? times[0] : now, times != nullptr ? times[1] : now}});
}

int set_mode(int base, const char* name, mode_t mode) {
  RealPath real(name);
  const auto result = static_cast<int>(syscall(SYS_fchmodat, base, name, mode));
  return result == 0 || errno != EPERM ? result : ask_for_mode(base, name, mode);
}

int move(int base, const char* name, int new_base, const char* new_name) {
  RealPath from(name);
  RealPath to(new_name);
  const auto result = static_cast<int>(syscall(SYS_renameat2, base, name, new_base, new_name, 0));
  return result == 0 || errno != EXDEV ? result
                                       : ask_for_name(Call::rename, base, name, new_base, new_name);
}

// Opening a file is what every Landlock can keep to the working folder.
int resize(const char* name, off_t size) {
  RealPath real(name);
  const long file = syscall(SYS_openat, AT_FDCWD, name, O_WRONLY | O_CLOEXEC);
  const auto result = static_cast<int>(file < 0 ? file : syscall(SYS_ftruncate, file, size));
  if (file >= 0) {
    syscall(SYS_close, file);
  }
  return result;
}

// Only the supervisor knows who is in a group, so for one it is asked first.
int send_signal(pid_t process, int signal) {
  Request request{.call = Call::kill, .process = process, .number = signal};
  const bool is_group = process <= 0 && process != -1;
  const auto call = [&] { return static_cast<int>(syscall(SYS_kill, process, signal)); };
  const int result = is_group ? ask(request) : call();
  if (result == 0 || errno != EPERM) {
    return result;
  }
  return is_group ? call() : ask(request);
}

}  // namespace

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
extern "C" {

[[gnu::weak]] int chmod(const char* name, mode_t mode) noexcept {
  return set_mode(AT_FDCWD, name, mode);
}

[[gnu::weak]] int fchmodat(int base, const char* name, mode_t mode, int flags) noexcept {
  char letter = 0;
  if (flags != 0 && syscall(SYS_readlinkat, base, name, &letter, 1) > 0) {
    errno = EOPNOTSUPP;
    return -1;
  }
  return set_mode(base, name, mode);
}

// The filter lets this one seem to succeed, for the sake of tools that copy files.
[[gnu::weak]] int fchmod(int file, mode_t mode) noexcept {
  const auto result = static_cast<int>(syscall(SYS_fchmod, file, mode));
  const int error = errno;
  ask_for_mode(file, nullptr, mode);
  errno = error;
  return result;
}

[[gnu::weak]] int utimensat(int base, const char* name, const timespec times[2],
                            int flags) noexcept {
  return set_times(base, name, times, flags);
}

[[gnu::weak]] int futimens(int file, const timespec times[2]) noexcept {
  return set_times(file, nullptr, times, 0);
}

[[gnu::weak]] int utimes(const char* name, const timeval times[2]) noexcept {
  timespec exact[2] = {};
  for (int i = 0; i < 2 && times != nullptr; ++i) {
    exact[i] = {times[i].tv_sec, times[i].tv_usec * 1000};
  }
  return set_times(AT_FDCWD, name, times != nullptr ? exact : nullptr, 0);
}

[[gnu::weak]] int utime(const char* name, const utimbuf* times) noexcept {
  const utimbuf given = times != nullptr ? *times : utimbuf{};
  const timespec exact[2] = {{given.actime, 0}, {given.modtime, 0}};
  return set_times(AT_FDCWD, name, times != nullptr ? exact : nullptr, 0);
}

[[gnu::weak]] int rename(const char* name, const char* new_name) noexcept {
  return move(AT_FDCWD, name, AT_FDCWD, new_name);
}

[[gnu::weak]] int renameat(int base, const char* name, int new_base,
                           const char* new_name) noexcept {
  return move(base, name, new_base, new_name);
}

[[gnu::weak]] int link(const char* name, const char* new_name) noexcept {
  RealPath from(name);
  RealPath to(new_name);
  const auto result = static_cast<int>(syscall(SYS_linkat, AT_FDCWD, name, AT_FDCWD, new_name, 0));
  return result == 0 || (errno != EPERM && errno != EXDEV)
             ? result
             : ask_for_name(Call::link, AT_FDCWD, name, AT_FDCWD, new_name);
}

[[gnu::weak]] int truncate(const char* name, off_t size) noexcept {
  return resize(name, size);
}

[[gnu::weak]] int truncate64(const char* name, off64_t size) noexcept {
  return resize(name, size);
}

[[gnu::weak]] int kill(pid_t process, int signal) noexcept {
  return send_signal(process, signal);
}
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
