#include "harness/sandbox/student_launch.hpp"

#include <fmt/core.h>

namespace gradekit {

Launch student_launch(const Executable& executable, const Limits& limits) {
  // Every finding ends in a signal, which no exit code can be mistaken for. Addresses are turned
  // into lines later and once, not at each step of shrinking.
  const std::string common = "abort_on_error=1:symbolize=0:color=never";
  // A small quarantine keeps freed memory from counting against the limit. New memory gets a
  // pattern, so that reading it uninitialised goes wrong the same way every time.
  const std::string address = fmt::format(
      "handle_abort=2:handle_segv=2:handle_sigbus=2:handle_sigfpe=2:handle_sigill=2:"
      "print_legend=0:quarantine_size_mb=8:max_malloc_fill_size=1048576:detect_odr_violation=0:"
      "detect_stack_use_after_return=0:max_allocation_size_mb={}:detect_leaks={:d}:"
      "malloc_context_size={}",
      limits.memory_mb, executable.checks_leaks, executable.checks_leaks ? 20 : 0);
  Launch launch;
  launch.executable = executable.path;
  launch.argv = {"./" + executable.name};
  launch.environment = {"ASAN_OPTIONS=" + common + ':' + address,
                        "UBSAN_OPTIONS=" + common,
                        "HOME=.",
                        "TMPDIR=.",
                        "LANG=C",
                        "TZ=UTC"};
  launch.checks_leaks = executable.checks_leaks;
  launch.stack_mb = limits.stack_mb;
  launch.file_mb = limits.file_mb;
  // Above the supervisor's limit, which has the clearer verdict.
  launch.tasks = 2 * limits.threads;
  return launch;
}

Allowance student_allowance(const Limits& limits, double cpu_seconds) {
  Allowance allowance;
  allowance.cpu_seconds = cpu_seconds;
  allowance.idle_seconds = limits.wall_seconds * cpu_seconds / limits.cpu_seconds;
  // Only for a process that the kernel never lets run at all.
  allowance.wall_seconds = 600 + 100 * cpu_seconds;
  allowance.memory_mb = limits.memory_mb;
  allowance.output_bytes = static_cast<std::size_t>(limits.output_mb) << 20;
  allowance.file_bytes = static_cast<std::size_t>(limits.file_mb) << 20;
  allowance.threads = limits.threads;
  return allowance;
}

void record_stop(TimeoutBudget& timeouts, const std::string& name, Stop stop,
                 const Allowance& allowance, const Process& process) {
  const double seconds = process.last_wait_seconds();
  // An endless loop that prints may meet the limit on output just before that on time.
  const bool is_slow_flood = stop == Stop::output && seconds > allowance.cpu_seconds / 3;
  if (stop == Stop::cpu || stop == Stop::idle || is_slow_flood) {
    timeouts.record_hang(name, stop == Stop::idle ? allowance.idle_seconds : seconds);
  } else if (stop == Stop::done || (stop == Stop::ended && process.ending().signal == 0)) {
    timeouts.record_success(name, seconds);
  } else {
    timeouts.record_crash(seconds);
  }
}

}  // namespace gradekit
