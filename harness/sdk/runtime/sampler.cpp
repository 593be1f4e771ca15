// Linked into every program. It answers the supervisor's probes, and where AddressSanitizer is not
// there to tell where a crash was, it tells that too.

#ifndef GRADEKIT_STATIC_PROGRAM

#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>
#include <unwind.h>

#include <cerrno>
#include <cstdio>
#include <ctime>
#include <iostream>

#include "harness/model/probe.hpp"

extern "C" {
[[gnu::weak]] void __asan_init();
// The C library's own. ThreadSanitizer's would hold a signal back until an endless loop had ended.
int __sigaction(int number, const struct sigaction* action, struct sigaction* before);
}

namespace gradekit::probe {
namespace {

constexpr long nanoseconds_between_samples = 40'000;

int samples_left = 0;
int timer = 0;

_Unwind_Reason_Code add_frame(_Unwind_Context* context, void* data) {
  Sample& sample = *static_cast<Sample*>(data);
  int was_interrupted = 0;
  const std::uint64_t address = _Unwind_GetIPInfo(context, &was_interrupted);
  // The handler's own frames come before the one that was interrupted. After it, one before a
  // return address is within the call.
  if (address != 0 && (was_interrupted != 0 || sample.depth > 0)) {
    sample.frames[sample.depth++] = was_interrupted != 0 ? address : address - 1;
  }
  return sample.depth < deepest ? _URC_NO_REASON : _URC_END_OF_STACK;
}

// Plain system calls, as the sanitizers' versions may not be entered twice.
void send_sample() {
  Sample sample;
  sample.depth = 0;
  sample.input_ended = feof_unlocked(stdin) != 0 || std::cin.eof() ? 1 : 0;
  sample.input_refused = std::cin.fail() && !std::cin.eof() ? 1 : 0;
  _Unwind_Backtrace(add_frame, &sample);
  syscall(SYS_write, answer_fd, &sample, sizeof sample);
}

void on_probe(int /*number*/, siginfo_t* cause, void* /*context*/) {
  const int interrupted_error = errno;
  if (cause->si_code != SI_TIMER) {
    sigevent event{};
    event.sigev_notify = SIGEV_THREAD_ID;
    event.sigev_signo = signal_number;
    event._sigev_un._tid = static_cast<pid_t>(syscall(SYS_gettid));
    samples_left = samples_in_answer;
    syscall(SYS_timer_create, CLOCK_MONOTONIC, &event, &timer);
  }
  send_sample();
  if (--samples_left > 0) {
    const itimerspec soon{{}, {0, nanoseconds_between_samples}};
    syscall(SYS_timer_settime, timer, 0, &soon, nullptr);
  } else {
    syscall(SYS_timer_delete, timer);
  }
  errno = interrupted_error;
}

// By now the signal has its default action again.
void on_crash(int number) {
  send_sample();
  syscall(SYS_tgkill, syscall(SYS_getpid), syscall(SYS_gettid), number);
}

long first_process = 0;
struct sigaction sanitizers_actions[SIGSEGV + 1];  // The highest of crash_signals

// A signal that one process sends another, or with which a child ends itself, is no memory error.
// So AddressSanitizer hears only of the others.
void on_sanitizers_signal(int number, siginfo_t* cause, void* context) {
  const long self = syscall(SYS_getpid);
  const bool was_sent = cause->si_code <= 0;
  if (!was_sent || (self == first_process && cause->si_pid == self)) {
    sanitizers_actions[number].sa_sigaction(number, cause, context);
    return;
  }
  if (cause->si_pid == self) {
    // If the library's assertion did this, the sample tells where.
    send_sample();
  }
  const struct sigaction usual {};
  __sigaction(number, &usual, nullptr);
  if (syscall(SYS_tgkill, self, syscall(SYS_gettid), number) != 0) {
    kill(static_cast<pid_t>(self), number);
  }
}

constexpr int crash_signals[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT};

void filter_sanitizers_signals() {
  first_process = syscall(SYS_getpid);
  for (const int number : crash_signals) {
    __sigaction(number, nullptr, &sanitizers_actions[number]);
    struct sigaction action = sanitizers_actions[number];
    if ((action.sa_flags & SA_SIGINFO) != 0) {
      action.sa_sigaction = on_sanitizers_signal;
      __sigaction(number, &action, nullptr);
    }
  }
}

[[gnu::constructor(101)]] void listen() {
  struct sigaction action {};
  action.sa_sigaction = on_probe;
  action.sa_flags = SA_SIGINFO | SA_RESTART;
  __sigaction(signal_number, &action, nullptr);
  if (__asan_init != nullptr) {
    filter_sanitizers_signals();
    return;
  }
  // The stack for a crash is no variable, as that would give a student's array room to run over.
  constexpr std::size_t size = 1 << 16;
  const long room =
      syscall(SYS_mmap, nullptr, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0L);
  if (const stack_t stack{reinterpret_cast<void*>(room), 0, size}; room != -1) {
    sigaltstack(&stack, nullptr);
  }
  action.sa_handler = on_crash;
  action.sa_flags = static_cast<int>(SA_ONSTACK | SA_RESETHAND);
  for (const int number : crash_signals) {
    __sigaction(number, &action, nullptr);
  }
}

}  // namespace
}  // namespace gradekit::probe

#endif
