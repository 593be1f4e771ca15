#pragma once

#include <sys/types.h>

#include <map>
#include <optional>

#include "harness/util/fd.hpp"

namespace gradekit {

struct ThreadId {
  pid_t process = 0;
  pid_t thread = 0;
};

struct Usage {
  double cpu_seconds = 0;
  long peak_memory_kb = 0;
  int threads = 0;
  int children = 0;
  /// A thread that is running, or waiting for a processor or the disk.
  std::optional<ThreadId> busy;
};

/// Reads what a running child has used. Throws if the kernel will not say.
class UsageMeter {
public:
  enum class Scope { process, group };

  UsageMeter(pid_t process, Scope scope);

  /// Pages that a group's processes share are counted once, if that decides whether they are
  /// within `memory_kb`.
  Usage sample(long memory_kb = 0) const;

private:
  pid_t m_process;
  Scope m_scope;
  // Landlock's rule for /proc/self lapses if the kernel forgets the entry. This keeps it in use.
  Fd m_entry;
  mutable std::map<pid_t, double> m_cpu_seconds;  // Of each process, when it was last seen
  mutable double m_total_seconds = 0;
};

/// The processes and threads that count against this user's `ulimit -u`.
int tasks_of_user(uid_t user);

/// How many processes the kernel has killed for lack of memory since it started.
long out_of_memory_kills();

}  // namespace gradekit
