#include "harness/sandbox/user.hpp"

#include <fcntl.h>
#include <linux/capability.h>
#include <sched.h>
#include <sys/mount.h>
#include <sys/syscall.h>

#include <algorithm>
#include <cerrno>

#include "harness/util/error.hpp"
#include "harness/util/files.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

// Each id is one byte of this file, locked by whoever has borrowed it.
Fd open_lock_file() {
  for (const char* path : {"/run/gradekit-users.lock", "/tmp/.gradekit-users.lock"}) {
    if (Fd fd(open(path, O_RDWR | O_CREAT | O_NOFOLLOW | O_CLOEXEC, 0600)); fd) {
      return fd;
    }
  }
  throw_system_error("cannot open /run/gradekit-users.lock");
}

bool is_taken(uid_t id) {
  static const std::string accounts =
      try_read_file("/etc/passwd").value_or("") + try_read_file("/etc/group").value_or("");
  return contains(accounts, fmt::format(":{}:", id));
}

}  // namespace

BorrowedUser::BorrowedUser() : m_lock(open_lock_file()) {
  for (uid_t offset = 0; offset < id_count; ++offset) {
    struct flock byte {};
    byte.l_type = F_WRLCK;
    byte.l_start = offset;
    byte.l_len = 1;
    if (!is_taken(first_id + offset) && fcntl(m_lock.get(), F_OFD_SETLK, &byte) == 0) {
      m_id = first_id + offset;
      return;
    }
  }
  throw Error("all {} user ids for submissions are in use; run fewer jobs", id_count);
}

bool become_user(uid_t id) {
  return syscall(SYS_setgroups, 0, nullptr) == 0 && syscall(SYS_setresgid, id, id, id) == 0 &&
         syscall(SYS_setresuid, id, id, id) == 0;
}

bool drop_capabilities() {
  __user_cap_header_struct header{_LINUX_CAPABILITY_VERSION_3, 0};
  __user_cap_data_struct none[2] = {};
  return syscall(SYS_capset, &header, none) == 0;
}

bool cover_paths(const std::vector<std::string>& paths) {
  if (unshare(CLONE_NEWNS) != 0 || mount("none", "/", nullptr, MS_REC | MS_PRIVATE, nullptr) != 0) {
    return false;
  }
  return std::ranges::all_of(paths, [](const std::string& path) {
    // A path is gone if it lay within one that is covered already.
    return mount("none", path.c_str(), "tmpfs", MS_RDONLY, "mode=0") == 0 || errno == ENOENT ||
           mount("/dev/null", path.c_str(), nullptr, MS_BIND, nullptr) == 0;
  });
}

}  // namespace gradekit
