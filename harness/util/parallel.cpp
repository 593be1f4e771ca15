#include "harness/util/parallel.hpp"

#include <sched.h>

#include <algorithm>
#include <atomic>
#include <cstdlib>
#include <exception>
#include <mutex>
#include <thread>
#include <vector>

#include "harness/util/files.hpp"

namespace gradekit {
namespace {

// Zero for a file that is absent or says "max".
long long first_number(const char* path) {
  return std::atoll(try_read_file(path).value_or("").c_str());
}

}  // namespace

int default_jobs() {
  cpu_set_t cpus;
  long long jobs = sched_getaffinity(0, sizeof cpus, &cpus) == 0 ? CPU_COUNT(&cpus) : 1;
  const auto cap = [&](const char* path, long long per_job) {
    if (const long long allowed = first_number(path); allowed > 0) {
      jobs = std::min(jobs, allowed / per_job);
    }
  };
  constexpr long long microseconds_per_period = 100'000;
  constexpr long long bytes_per_compiler = 600LL << 20;
  cap("/sys/fs/cgroup/cpu.max", microseconds_per_period);
  cap("/sys/fs/cgroup/cpu/cpu.cfs_quota_us", microseconds_per_period);
  cap("/sys/fs/cgroup/memory.max", bytes_per_compiler);
  cap("/sys/fs/cgroup/memory/memory.limit_in_bytes", bytes_per_compiler);
  return static_cast<int>(std::max(jobs, 1LL));
}

void parallel_for(std::size_t count, int jobs, const std::function<void(std::size_t)>& work) {
  std::atomic<std::size_t> next = 0;
  std::mutex mutex;
  std::exception_ptr failure;
  const auto take_work = [&] {
    try {
      for (std::size_t index = next++; index < count; index = next++) {
        work(index);
      }
    } catch (...) {
      next = count;
      const std::lock_guard lock(mutex);
      failure = failure ? failure : std::current_exception();
    }
  };
  {
    std::vector<std::jthread> threads;
    for (int job = 1; job < jobs && static_cast<std::size_t>(job) < count; ++job) {
      threads.emplace_back(take_work);
    }
    take_work();
  }
  if (failure) {
    std::rethrow_exception(failure);
  }
}

}  // namespace gradekit
