#pragma once

#include <sys/types.h>

#include <ctime>

#include "harness/util/fd.hpp"

namespace gradekit {

struct Usage {
  double cpu_seconds = 0;
  long peak_memory_kb = 0;
  int threads = 0;
  bool wants_to_run = false;  ///< A thread is running, or waiting for a processor or the disk
};

/// Reads what a running child has used.
class UsageMeter {
public:
  explicit UsageMeter(pid_t process);
  Usage sample() const;

private:
  pid_t m_process;
  clockid_t m_clock = 0;
  // Landlock's rule for /proc/self lapses if the kernel forgets the entry. This keeps it in use.
  Fd m_entry;
};

}  // namespace gradekit
