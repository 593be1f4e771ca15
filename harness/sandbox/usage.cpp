#include "harness/sandbox/usage.hpp"

#include <fcntl.h>
#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>

#include "harness/util/files.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

long field(const std::string& status, std::string_view name) {
  const auto at = status.find(name);
  return at == std::string::npos ? 0 : std::atol(status.c_str() + at + name.size());
}

bool wants_to_run(const std::string& status) {
  return contains(status, "\nState:\tR") || contains(status, "\nState:\tD");
}

}  // namespace

UsageMeter::UsageMeter(pid_t process)
    : m_process(process),
      m_entry(open(fmt::format("/proc/{}", process).c_str(), O_PATH | O_CLOEXEC)) {
  clock_getcpuclockid(process, &m_clock);
}

Usage UsageMeter::sample() const {
  Usage usage;
  if (timespec time{}; m_clock != 0 && clock_gettime(m_clock, &time) == 0) {
    usage.cpu_seconds = static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_nsec) / 1e9;
  }
  const auto add = [&](const fs::path& task) {
    const std::string status = try_read_file(task / "status").value_or("");
    usage.peak_memory_kb =
        std::max({usage.peak_memory_kb, field(status, "\nVmHWM:"), field(status, "\nVmRSS:")});
    usage.threads = std::max(usage.threads, static_cast<int>(field(status, "\nThreads:")));
    usage.wants_to_run |= wants_to_run(status);
  };
  const fs::path entry = fmt::format("/proc/{}", m_process);
  add(entry);
  if (usage.threads > 1 && !usage.wants_to_run) {
    std::error_code error;
    for (fs::directory_iterator task(entry / "task", error), end; !error && task != end;
         task.increment(error)) {
      add(task->path());
    }
  }
  return usage;
}

}  // namespace gradekit
