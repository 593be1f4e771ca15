#include "grading/authoring/handout/watch.hpp"

#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <iostream>
#include <thread>

#include "harness/util/error.hpp"

namespace gradekit {
namespace {

bool are_alike(const Submission& left, const Submission& right) {
  return left.files == right.files && left.refusal == right.refusal;
}

// It polls, because inotify hears nothing on network drives or from Windows editors under WSL2. An
// editor may save in steps, so a change counts once it has been seen twice.
Submission wait_for_change(const fs::path& path, const Assignment& assignment,
                           const Submission& checked) {
  using Clock = std::chrono::steady_clock;
  constexpr Clock::duration shortest_pause = std::chrono::milliseconds(200);
  constexpr int rest_per_work = 10;
  Submission seen = checked;
  while (true) {
    const auto start = Clock::now();
    Submission now = read_submission(path, assignment);
    if (are_alike(now, seen) && !are_alike(now, checked)) {
      return now;
    }
    seen = std::move(now);
    std::this_thread::sleep_for(std::max(shortest_pause, (Clock::now() - start) * rest_per_work));
  }
}

}  // namespace

void watch_submission(const fs::path& path, const Assignment& assignment,
                      const std::function<void(const Submission&)>& check) {
  Submission submission = read_submission(path, assignment);
  while (true) {
    check(submission);
    if (!std::cout.flush()) {
      throw Error("cannot write to standard output");
    }
    std::cerr << "\nWatching for changes. Press Ctrl-C to stop.\n";
    submission = wait_for_change(path, assignment, submission);
    std::cerr << (isatty(STDERR_FILENO) != 0 ? "\033[H\033[2J" : "\n") << "Checking again...\n";
  }
}

}  // namespace gradekit
