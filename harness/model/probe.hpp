#pragma once

// How the supervisor asks a running program where it is. It sends a signal to one thread, and the
// program's runtime answers with a series of samples. They are the student's to forge, so they only
// ever word a failure, or decide how long to wait for one.

#include <csignal>
#include <cstdint>
#include <ctime>

namespace gradekit::probe {

/// Ignored by a program that does not know of it.
constexpr int signal_number = SIGURG;
/// The last that a program may have, so that its own are numbered as usual.
constexpr int answer_fd = 63;
constexpr int samples_in_answer = 128;
constexpr int deepest = 60;

/// In hexadecimal in the environment: what stands in for chance in this run.
constexpr const char* chance_variable = "GRADEKIT_CHANCE";

struct Sample {
  std::uint32_t depth;
  std::uint8_t input_ended;
  std::uint8_t input_refused;
  std::uint64_t frames[deepest];
};

/// Where a program asks the supervisor for a system call: see sandbox/broker.hpp.
constexpr int request_fd = answer_fd - 1;

struct Request {
  enum class Call : int { chmod, set_times, rename, link, kill };
  Call call;
  int thread;
  int process;  ///< To be signalled
  int number;   ///< The mode or the signal
  timespec times[2];
  char path[4096];  ///< Absolute
  char new_path[4096];
};

struct Reply {
  int thread;
  int error;
};

}  // namespace gradekit::probe
