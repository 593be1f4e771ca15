#include "harness/sandbox/usage.hpp"

#include <fcntl.h>

#include <algorithm>
#include <ctime>
#include <vector>

#include "harness/sandbox/procfs.hpp"
#include "harness/util/error.hpp"
#include "harness/util/files.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

using procfs::field;
using procfs::ids_in;
using procfs::read_entry;

bool wants_to_run(const std::string& status) {
  return contains(status, "\nState:\tR") || contains(status, "\nState:\tD");
}

double own_seconds(pid_t process) {
  clockid_t clock = 0;
  timespec time{};
  return clock_getcpuclockid(process, &clock) == 0 && clock_gettime(clock, &time) == 0
             ? static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_nsec) / 1e9
             : 0;
}

// Of the children that it has waited for.
double reaped_seconds(pid_t process) {
  constexpr std::size_t user_time = 14;  // Counted from the end of the name; system time follows
  const std::string stat = read_entry(process, "stat");
  const auto fields = split(stat.substr(stat.rfind(')') + 1), ' ');
  return fields.size() > user_time + 1
             ? (std::stod(fields[user_time]) + std::stod(fields[user_time + 1])) /
                   static_cast<double>(sysconf(_SC_CLK_TCK))
             : 0;
}

// Returns its resident size.
long add_process(pid_t process, Usage& usage) {
  const auto add_thread = [&](pid_t thread, const std::string& status) {
    usage.peak_memory_kb = std::max(usage.peak_memory_kb, field(status, "\nVmHWM:"));
    if (!usage.busy && wants_to_run(status)) {
      usage.busy = {process, thread};
    }
    return field(status, "\nVmRSS:");
  };
  const std::string status = read_entry(process, "status");
  long resident_kb = add_thread(process, status);
  const auto threads = static_cast<int>(field(status, "\nThreads:"));
  usage.threads += threads > 1 || resident_kb > 0 ? threads : 0;
  if (threads > 1 && !wants_to_run(status)) {
    for (const pid_t thread : ids_in(fmt::format("/proc/{}/task", process))) {
      const std::string its = read_entry(process, fmt::format("task/{}/status", thread));
      resident_kb = std::max(resident_kb, add_thread(thread, its));
    }
  }
  return resident_kb;
}

}  // namespace

UsageMeter::UsageMeter(pid_t process, Scope scope)
    : m_process(process),
      m_scope(scope),
      m_entry(open(fmt::format("/proc/{}", process).c_str(), O_PATH | O_CLOEXEC)) {
  if (!m_entry) {
    throw_system_error("cannot watch a process in /proc");
  }
}

Usage UsageMeter::sample(long memory_kb) const {
  std::vector<pid_t> members = {m_process};
  if (m_scope == Scope::group) {
    members = ids_in("/proc");
    std::erase_if(members, [this](pid_t id) { return getpgid(id) != m_process; });
  }
  Usage usage;
  std::map<pid_t, long> resident_kb;
  long total_kb = 0;
  double seconds_of_living = 0;
  for (const pid_t member : members) {
    total_kb += resident_kb[member] = add_process(member, usage);
    usage.children += member != m_process && resident_kb[member] > 0 ? 1 : 0;
    double& seconds = m_cpu_seconds[member];
    seconds = std::max(seconds, own_seconds(member));
    seconds_of_living += seconds + (m_scope == Scope::group ? reaped_seconds(member) : 0);
  }
  if (usage.children > 0 && memory_kb > 0 && total_kb > memory_kb) {
    for (const auto& [member, resident] : resident_kb) {
      const long share = field(read_entry(member, "smaps_rollup"), "\nPss:");
      const bool is_hidden = share == 0 && field(read_entry(member, "status"), "\nVmRSS:") > 0;
      total_kb -= is_hidden ? 0 : resident - share;
    }
  }
  usage.peak_memory_kb = std::max(usage.peak_memory_kb, total_kb);
  // The one sum misses children that nobody waited for, and the other those too brief to be seen.
  double seconds_of_all_seen = 0;
  for (const auto& [member, seconds] : m_cpu_seconds) {
    seconds_of_all_seen += seconds;
  }
  usage.cpu_seconds = m_total_seconds =
      std::max({m_total_seconds, seconds_of_living, seconds_of_all_seen});
  return usage;
}

int tasks_of_user(uid_t user) {
  long count = 0;
  for (const pid_t process : ids_in("/proc")) {
    const std::string status = read_entry(process, "status");
    count += field(status, "\nUid:") == user ? field(status, "\nThreads:") : 0;
  }
  return static_cast<int>(count);
}

long out_of_memory_kills() {
  return field(try_read_file("/proc/vmstat").value_or(""), "\noom_kill");
}

}  // namespace gradekit
