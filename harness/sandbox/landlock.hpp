#pragma once

#include <cstdint>

#include "harness/util/fd.hpp"

namespace gradekit {

/// The kernel's Landlock ABI version, or 0.
int landlock_version();

/// An allow-list of files. After construction nothing allocates, so a forked child can finish it.
class FileBarrier {
public:
  enum class Access { read, write };

  explicit FileBarrier(int version);

  /// A file, or all below a folder. Reading includes running. A path that is absent is skipped.
  /// False, with errno set, if the machine has run out of something.
  bool allow(const char* path, Access access) const;
  bool enforce() const;

private:
  std::uint64_t m_handled;
  Fd m_ruleset;
};

}  // namespace gradekit
