#pragma once

// What the kernel says of processes in /proc.

#include <sys/types.h>

#include <string>
#include <string_view>
#include <vector>

namespace gradekit::procfs {

/// A file of /proc/PROCESS. Empty if the process is gone.
std::string read_entry(pid_t process, const std::string& name);

/// The number that follows `name` in such a file, or 0.
long field(const std::string& text, std::string_view name);

/// The processes of /proc, or the threads of /proc/PROCESS/task.
std::vector<pid_t> ids_in(const std::string& folder);

}  // namespace gradekit::procfs
