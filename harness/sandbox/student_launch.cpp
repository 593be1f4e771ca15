#include "harness/sandbox/student_launch.hpp"

#include <csignal>

#include "harness/model/probe.hpp"
#include "harness/util/error.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

const long earlier_kills = out_of_memory_kills();

// The C++ library's own code is not checked, as where an iterator of a map moves on from a node
// that was erased. It crashes there, as in a plain build, only if the node's links are gone.
constexpr const char* strict_options = ":max_free_fill_size=64";

constexpr const char* tolerant_options =
    ":halt_on_error=0:poison_heap=0:alloc_dealloc_mismatch=0:new_delete_type_mismatch=0:"
    "replace_str=0:replace_intrin=0:check_printf=0:"
    // With these left on, the sanitizer would warn of replace_str on standard error.
    "intercept_strlen=0:intercept_strchr=0:intercept_strndup=0";

// A crash is left to the runtime's own handler. Without the second option each run takes a second.
constexpr const char* thread_options =
    "halt_on_error=1:atexit_sleep_ms=0:report_thread_leaks=0:report_signal_unsafe=0:handle_segv=0:"
    "handle_sigbus=0:handle_sigfpe=0:die_after_fork=0:stack_trace_format='#%n %p'";

}  // namespace

Launch student_launch(const Executable& executable, const Limits& limits, std::uint64_t chance) {
  // Every finding ends in a signal, which no exit code can be mistaken for. Addresses are turned
  // into lines later and once, not at each step of shrinking.
  //
  // A request far above the limit is refused, as a plain allocator refuses one far above the
  // machine's memory. A smaller one is granted, and counts as it is used. AddressSanitizer itself
  // uses an eighth of it.
  const std::string common = fmt::format(
      "abort_on_error=1:symbolize=0:color=never:allocator_may_return_null=1:"
      "max_allocation_size_mb={}",
      4 * limits.memory_mb);
  // A small quarantine keeps freed memory from counting against the limit. New memory gets a
  // pattern, so that reading it uninitialised goes wrong the same way every time. A program
  // turns the search for dead frames on and off itself: see compile/assets/dead_frames.cpp.
  const std::string address = fmt::format(
      "handle_abort=2:handle_segv=2:handle_sigbus=2:handle_sigfpe=2:handle_sigill=2:"
      "print_legend=0:quarantine_size_mb=8:max_malloc_fill_size=1048576:detect_odr_violation=0:"
      "max_uar_stack_size_log=18:"
      "detect_stack_use_after_return=0:verify_asan_link_order=0:detect_leaks={:d}:"
      "malloc_context_size={}:malloc_fill_byte={}{}",
      executable.checks_leaks, executable.checks_leaks ? 20 : 6, static_cast<int>(Filling::pattern),
      executable.variant.is_tolerant() ? tolerant_options : strict_options);
  Launch launch;
  launch.executable = executable.path;
  launch.argv = {"./" + executable.name};
  launch.environment = {
      "ASAN_OPTIONS=" + common + ':' + address,
      "TSAN_OPTIONS=" + common + ':' + thread_options +
          (executable.variant.is_tolerant() ? ":report_bugs=0" : ""),
      fmt::format("{}={:04x}{:012x}", probe::chance_variable, executable.variant.entropy, chance),
      "PATH=/usr/local/bin:/usr/bin:/bin", "HOME=.", "TMPDIR=.", "LANG=C.UTF-8", "TZ=UTC",
      // The same team on any machine, which spends no CPU time on waiting.
      "OMP_NUM_THREADS=4", "OMP_WAIT_POLICY=passive"};
  if (executable.variant.instrumentation == Instrumentation::coverage) {
    launch.coverage_log = executable.coverage_log();
  }
  if (executable.variant.instrumentation == Instrumentation::traced) {
    launch.environment.push_back(
        fmt::format("GRADEKIT_FILLING={}", static_cast<int>(executable.variant.stack)));
  }
  launch.checks_leaks = executable.checks_leaks;
  launch.stack_mb = limits.stack_mb;
  launch.file_mb = limits.file_mb;
  // Above the supervisor's limit, which has the clearer verdict.
  launch.tasks = 2 * (limits.threads + limits.processes);
  launch.may_fork = launch.waits_for_children = limits.processes > 0;
  launch.reads_all_of_proc = launch.may_fork && launch.checks_leaks;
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
  allowance.children = limits.processes;
  return allowance;
}

void require_sound_machine(const Launch& launch, Process& process, const Workspace& workspace) {
  const Ending& ending = process.ending();
  // The filter keeps a program that starts no others from sending this to itself.
  if (ending.signal == SIGKILL && (!launch.may_fork || out_of_memory_kills() > earlier_kills)) {
    throw Error(
        "the system killed a program that was within its limits, for lack of memory or at the "
        "limit of 'ulimit -t'; run fewer jobs");
  }
  constexpr int not_loaded = 127;
  if (ending.exit_code == not_loaded &&
      process.errors().starts_with(launch.argv.front() +
                                   ": error while loading shared libraries")) {
    throw Error("a program could not be loaded: {}", abridge(trim(process.errors()), 300));
  }
  workspace.require_room(launch.file_mb);
}

}  // namespace gradekit
