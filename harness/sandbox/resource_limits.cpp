#include "harness/sandbox/resource_limits.hpp"

#include <sys/sysinfo.h>
#include <unistd.h>

#include <algorithm>

#include "harness/model/probe.hpp"
#include "harness/sandbox/usage.hpp"
#include "harness/util/error.hpp"

namespace gradekit {
namespace {

struct Resource {
  decltype(RLIMIT_CPU) id;
  const char* name;
  rlim_t unit;  // In which the shell counts it
  const char* instead;
};

constexpr Resource cpu_time{RLIMIT_CPU, "CPU time (ulimit -t)", 1, ""};
constexpr Resource address_space{RLIMIT_AS, "address space (ulimit -v)", 1024, ""};
constexpr Resource data_size{RLIMIT_DATA, "data size (ulimit -d)", 1024, ""};
constexpr Resource stack_size{RLIMIT_STACK, "stack size (ulimit -s)", 1024,
                              ", or lower 'stack_mb' in the assignment"};
constexpr Resource file_size{RLIMIT_FSIZE, "file size (ulimit -f)", 1024, ""};
constexpr Resource tasks{RLIMIT_NPROC, "processes (ulimit -u)", 1, ""};
constexpr Resource open_files{RLIMIT_NOFILE, "open files (ulimit -n)", 1, ""};

rlimit current(const Resource& resource) {
  rlimit limit{};
  getrlimit(resource.id, &limit);
  return limit;
}

void require(const Resource& resource, rlim_t needed) {
  const rlim_t hard = current(resource).rlim_max;
  if (hard < needed) {
    throw Error(
        "this shell's hard limit on {} is {}, and a submission needs {}. Run gradekit where that "
        "limit is higher{}",
        resource.name, hard / resource.unit,
        needed == RLIM_INFINITY ? "it unlimited" : std::to_string(needed / resource.unit),
        resource.instead);
  }
}

rlim_t megabytes(int count) {
  return count == 0 ? RLIM_INFINITY : static_cast<rlim_t>(count) << 20;
}

// The kernel counts all of a user's tasks, so under a shared user id this can only be rough.
rlim_t task_limit(const Confinement& confinement, rlim_t own) {
  if (confinement.separate_user) {
    require(tasks, own / 2);
    return own;
  }
  constexpr rlim_t room_for_others = 1000;
  struct sysinfo system {};
  sysinfo(&system);
  const rlim_t generous = system.procs + own + room_for_others;
  if (current(tasks).rlim_max < generous) {
    require(tasks, static_cast<rlim_t>(tasks_of_user(getuid())) + own / 2);
  }
  return generous;
}

}  // namespace

ResourceLimits::ResourceLimits(const Confinement& confinement, const Launch& what) {
  const bool is_trusted = what.role == Launch::Role::trusted;
  const auto at_most = [&](const Resource& resource, rlim_t value) {
    value = std::min(value, current(resource).rlim_max);
    m_settings.push_back({resource.id, {value, value}});
  };
  const auto exactly = [&](const Resource& resource, rlim_t value) {
    require(resource, is_trusted ? 0 : value);
    at_most(resource, value);
  };
  m_settings.push_back({RLIMIT_CORE, {0, 0}});
  if (const auto seconds = static_cast<rlim_t>(what.cpu_seconds); seconds > 0) {
    require(cpu_time, seconds + 1);
    m_settings.push_back({RLIMIT_CPU, {seconds, seconds + 1}});
  } else {
    at_most(cpu_time, RLIM_INFINITY);
  }
  // A program needs both unlimited: the sanitizers reserve terabytes that they never use.
  exactly(address_space, megabytes(what.address_space_mb));
  exactly(data_size, megabytes(what.address_space_mb));
  exactly(file_size, megabytes(what.file_mb));
  if (what.stack_mb > 0) {
    exactly(stack_size, megabytes(what.stack_mb));
  }
  at_most(tasks, what.tasks > 0 ? task_limit(confinement, static_cast<rlim_t>(what.tasks))
                                : RLIM_INFINITY);
  if (what.role == Launch::Role::program) {
    exactly(open_files, probe::answer_fd + 1);
  }
}

bool ResourceLimits::enforce() const {
  return std::ranges::all_of(m_settings, [](const Setting& setting) {
    return setrlimit(setting.resource, &setting.value) == 0;
  });
}

std::vector<std::string> lifted_limits() {
  std::vector<std::string> names;
  for (const Resource& resource : {address_space, data_size, file_size, cpu_time}) {
    if (const rlimit limit = current(resource); limit.rlim_cur < limit.rlim_max) {
      names.emplace_back(resource.name);
    }
  }
  return names;
}

}  // namespace gradekit
