// Linked into every program, for what the sanitizers cannot be told by their variables.

#include <cstdio>

#include "harness/model/protocol.hpp"

// UBSan would read its variable only at a finding, from /proc, which is closed to a forked child.
extern "C" const char* __ubsan_default_options() {
  return "abort_on_error=1:symbolize=0:color=never:print_stacktrace=1:print_summary=1"
#ifdef GRADEKIT_LIBRARIES_INSIDE
         // It shares AddressSanitizer's state here, and would hang if that one reported too.
         ":handle_abort=2"
#endif
      ;
}

extern "C" [[gnu::weak]] void __sanitizer_set_death_callback(void (*callback)());
extern "C" [[gnu::weak]] void __lsan_do_leak_check();

namespace {

bool has_returned = false;

void report_if_still_running() {
  if (!has_returned) {
    std::fprintf(stderr, "%s\n", gradekit::protocol::exit_marker);
  }
}

// What returned functions left there would hide a leak or not, as the optimiser had laid it out.
[[gnu::noinline]] void clear_below() {
  volatile long stale[4096];
  for (volatile long& word : stale) {
    word = 0;
  }
}

[[gnu::constructor(101)]] void watch_for_death() {
  if (__sanitizer_set_death_callback != nullptr) {
    __sanitizer_set_death_callback(report_if_still_running);
  }
}

}  // namespace

// Called before a search for leaks, once the student's functions have all returned.
extern "C" void gradekit_clear_stack() {
  has_returned = true;
  clear_below();
}

extern "C" [[noreturn]] void __real_exit(int status);

extern "C" [[noreturn]] void __wrap_exit(int status) {
  if (__lsan_do_leak_check != nullptr) {
    clear_below();
  }
  __real_exit(status);
}

#ifdef GRADEKIT_LIBRARIES_INSIDE

extern "C" void* __real_dlsym(void* library, const char* name);

namespace {

// As it starts, AddressSanitizer looks up some functions that today's C library lacks. Each lookup
// that fails allocates an error message, and setting up the allocator for those is a third of a
// short run. So they are answered here. One that is not listed only costs that time again.
constexpr const char* absent_prefixes[] = {
    "xdr", "crypt", "swift_demangle", "pthread_mutexattr_getrobust_np", "__pthread_mutex_",
    "__isoc99_printf", "__isoc99_fprintf", "__isoc99_sprintf", "__isoc99_snprintf",
    "__isoc99_vprintf", "__isoc99_vfprintf", "__isoc99_vsprintf", "__isoc99_vsnprintf",
    // These are in the program itself.
    "__cxa_throw", "__cxa_rethrow"};

// The library's string functions are among those that the sanitizer has yet to look up.
bool starts_with(const char* text, const char* prefix) {
  while (*prefix != 0 && *text == *prefix) {
    ++text;
    ++prefix;
  }
  return *prefix == 0;
}

bool has_started = false;

[[gnu::constructor(101)]] void note_start() {
  has_started = true;
}

}  // namespace

extern "C" void* __wrap_dlsym(void* library, const char* name) {
  for (const char* prefix : absent_prefixes) {
    if (!has_started && starts_with(name, prefix)) {
      return nullptr;
    }
  }
  return __real_dlsym(library, name);
}

#endif
