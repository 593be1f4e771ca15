#pragma once

// What root can do for confinement. The free functions suit a forked child: they allocate nothing.

#include <sys/types.h>

#include <string>
#include <vector>

#include "harness/util/fd.hpp"

namespace gradekit {

/// A user id that no account and no other job on this machine has, for as long as this lives.
class BorrowedUser {
public:
  /// A range that neither Debian's nor systemd's allocation uses, and that containers map.
  static constexpr uid_t first_id = 60600;
  static constexpr uid_t id_count = 580;

  BorrowedUser();
  uid_t id() const { return m_id; }

private:
  Fd m_lock;
  uid_t m_id = 0;
};

/// Takes this as user and group id, with no other groups.
bool become_user(uid_t id);

bool drop_capabilities();

/// Puts something empty over each path, for this process and its children only.
bool cover_paths(const std::vector<std::string>& paths);

}  // namespace gradekit
