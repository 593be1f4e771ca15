#include "harness/sandbox/landlock.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <sys/syscall.h>

#include <algorithm>
#include <cerrno>

#include "harness/util/error.hpp"

namespace gradekit {
namespace {

// The kernel's interface is spelled out here because distributions' headers lag behind it.
constexpr std::uint64_t execute = 1 << 0;
constexpr std::uint64_t may_write_file = 1 << 1;
constexpr std::uint64_t may_read_file = 1 << 2;
constexpr std::uint64_t may_read_folder = 1 << 3;
constexpr std::uint64_t remove_folder = 1 << 4;
constexpr std::uint64_t remove_file = 1 << 5;
constexpr std::uint64_t make_folder = 1 << 7;
constexpr std::uint64_t make_file = 1 << 8;
constexpr std::uint64_t make_link = 1 << 12;
constexpr std::uint64_t all_of_version_1 = (1 << 13) - 1;
constexpr std::uint64_t move_between_folders = 1 << 13;  // Version 2
constexpr std::uint64_t truncate_file = 1 << 14;         // Version 3
constexpr std::uint64_t control_device = 1 << 15;        // Version 5
constexpr std::uint64_t sockets_and_signals = 3;         // Version 6
constexpr int ask_for_version = 1;
constexpr int path_rule = 1;

struct Ruleset {
  std::uint64_t files = 0;
  std::uint64_t network = 0;
  std::uint64_t scopes = 0;
};

struct [[gnu::packed]] PathRule {
  std::uint64_t allowed;
  std::int32_t fd;
};

}  // namespace

int landlock_version() {
  return std::max(0, static_cast<int>(syscall(SYS_landlock_create_ruleset, 0, 0, ask_for_version)));
}

FileBarrier::FileBarrier(int version)
    : m_handled(all_of_version_1 | (version >= 2 ? move_between_folders : 0) |
                (version >= 3 ? truncate_file : 0) | (version >= 5 ? control_device : 0)) {
  const Ruleset ruleset{m_handled, 0, version >= 6 ? sockets_and_signals : 0};
  m_ruleset =
      Fd(static_cast<int>(syscall(SYS_landlock_create_ruleset, &ruleset, sizeof ruleset, 0)));
  if (!m_ruleset) {
    throw_system_error("cannot set up Landlock");
  }
}

bool FileBarrier::allow(const char* path, Access access) const {
  const Fd fd(open(path, O_PATH | O_CLOEXEC));
  struct stat status {};
  if (!fd || fstat(fd.get(), &status) != 0) {
    return errno != EMFILE && errno != ENFILE && errno != ENOMEM;
  }
  std::uint64_t allowed =
      may_read_file | (access == Access::read ? execute : may_write_file | truncate_file);
  if (S_ISDIR(status.st_mode)) {
    allowed |= may_read_folder;
    if (access == Access::write) {
      allowed |=
          remove_folder | remove_file | make_folder | make_file | make_link | move_between_folders;
    }
  }
  const PathRule rule{allowed & m_handled, fd.get()};
  return syscall(SYS_landlock_add_rule, m_ruleset.get(), path_rule, &rule, 0) == 0;
}

bool FileBarrier::enforce() const {
  return syscall(SYS_landlock_restrict_self, m_ruleset.get(), 0) == 0;
}

}  // namespace gradekit
