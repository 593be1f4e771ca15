// Linked into the build that keeps its variables. A failed assertion or an uncaught exception ends
// a program before the search for leaks, so a second mistake would hide the first. Whatever the
// program still points to is on its stack then, and so is not reported.

#include <csignal>
#include <cstdlib>

#include "harness/model/protocol.hpp"

extern "C" [[gnu::weak]] void __lsan_do_leak_check();

// The sanitizer keeps this signal for itself, and ignores a call of sigaction.
extern "C" int __sigaction(int signal, const struct sigaction* action, struct sigaction* before);

namespace {

struct sigaction sanitizers_action {};

bool is_watching = false;

void seek_leaks(int signal) {
  __sigaction(signal, &sanitizers_action, nullptr);
  __lsan_do_leak_check();
  std::raise(signal);
}

[[gnu::constructor(102)]] void watch_for_abort() {
  // Under leaks = "all" the stack holds nothing, and the program has had no chance to free it.
  if (__lsan_do_leak_check != nullptr &&
      std::getenv(gradekit::protocol::release_variable) == nullptr) {
    is_watching = true;
    struct sigaction action {};
    action.sa_handler = seek_leaks;
    action.sa_flags = SA_NODEFER;
    __sigaction(SIGABRT, &action, &sanitizers_action);
  }
}

}  // namespace

// For a test that is about to stop at a failure.
extern "C" void gradekit_seek_leaks() {
  if (is_watching) {
    __lsan_do_leak_check();
  }
}
