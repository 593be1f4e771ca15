// Linked into each program that a command builds, by a C or a C++ compiler. So it uses nothing of
// the C++ library, and it allocates nothing, as a course's tests may count allocations.

#include <fcntl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <cstdlib>

extern "C" {
[[gnu::weak]] void __sanitizer_set_death_callback(void (*callback)());
[[gnu::weak]] void __sanitizer_print_stack_trace();
[[gnu::weak]] void __ubsan_get_current_report_data(const char** kind, const char** message,
                                                   const char** file, unsigned* line,
                                                   unsigned* column, char** address);
}

namespace {

const char* reports = nullptr;
long process_to_flush = 0;

// Beside the sanitizers' own reports, where no script's redirection can lose it.
void write_note(const char* kind, const char* text) {
  if (reports == nullptr) {
    return;
  }
  char path[4096];
  std::snprintf(path, sizeof path, "%s/%s.%ld", reports, kind, syscall(SYS_getpid));
  const long file = syscall(SYS_openat, AT_FDCWD, path, O_WRONLY | O_CREAT | O_CLOEXEC, 0644);
  syscall(SYS_write, file, text, __builtin_strlen(text));
  syscall(SYS_close, file);
}

// The tests that had passed before a crash still count. A forked child would print them twice.
void flush_results() {
  if (syscall(SYS_getpid) == process_to_flush) {
    std::fflush(stdout);
  }
}

void end_by(int signal) {
  flush_results();
  if (signal == SIGXCPU) {
    write_note("hang", "");
    if (__sanitizer_print_stack_trace != nullptr) {
      __sanitizer_print_stack_trace();
    }
  }
  std::raise(signal);
}

void catch_if_unhandled(int signal) {
  struct sigaction action {};
  if (sigaction(signal, nullptr, &action) == 0 && action.sa_handler == SIG_DFL) {
    action.sa_handler = end_by;
    action.sa_flags = static_cast<int>(SA_RESETHAND | SA_NODEFER);
    sigaction(signal, &action, nullptr);
  }
}

[[gnu::constructor(101)]] void start() {
  reports = std::getenv("GRADEKIT_REPORTS");
  if (const char* seconds = std::getenv("GRADEKIT_PROGRAM_SECONDS")) {
    // A program that hangs then leaves time for the script's other tests.
    const rlim_t most = std::strtoul(seconds, nullptr, 10);
    const rlimit limit{most, most + 2};
    setrlimit(RLIMIT_CPU, &limit);
    catch_if_unhandled(SIGXCPU);
  }
  if (std::getenv("GRADEKIT_PRINTS_RESULTS") != nullptr) {
    process_to_flush = syscall(SYS_getpid);
    const int crashes[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT};
    for (const int signal : crashes) {
      catch_if_unhandled(signal);
    }
    if (__sanitizer_set_death_callback != nullptr) {
      __sanitizer_set_death_callback(flush_results);
    }
  }
}

}  // namespace

extern "C" {

#ifdef GRADEKIT_IGNORES_LEAKS
[[gnu::weak]] const char* __asan_default_options() {
  return "detect_leaks=0";
}
#endif

const char* __ubsan_default_options() {
  return "abort_on_error=1:symbolize=0:color=never:print_stacktrace=1:print_summary=1";
}

// g++'s UBSan ignores log_path when it runs beside another sanitizer.
void __ubsan_on_report() {
  const char* kind = "";
  const char* message = "";
  const char* file = "";
  unsigned line = 0;
  unsigned column = 0;
  char* address = nullptr;
  __ubsan_get_current_report_data(&kind, &message, &file, &line, &column, &address);
  char text[2048];
  if (*message != 0) {
    std::snprintf(text, sizeof text,
                  "%s:%u: runtime error: %c%s\nSUMMARY: UndefinedBehaviorSanitizer: %s\n", file,
                  line, *message | ('a' - 'A'), message + 1, kind);
    write_note("behaviour", text);
  }
}
}
