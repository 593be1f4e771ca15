// Linked into a program that uses clang's OpenMP under ThreadSanitizer. That library tells the
// sanitizer how it orders its threads, but its own memory must be left unwatched.

#include <cstdio>
#include <cstdlib>

extern "C" const char* __tsan_default_options() {
  return "ignore_noninstrumented_modules=1";
}

namespace {

// The library prints a warning unless it sees the option in the environment.
[[gnu::constructor(101)]] void show_option() {
  const char* given = std::getenv("TSAN_OPTIONS");
  char options[1024];
  std::snprintf(options, sizeof options, "%s:%s", __tsan_default_options(),
                given == nullptr ? "" : given);
  setenv("TSAN_OPTIONS", options, 1);
}

}  // namespace
