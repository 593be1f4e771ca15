#pragma once

#include <chrono>
#include <cstddef>
#include <mutex>
#include <string>

namespace gradekit {

/// Shows on standard error how far long work has come: a bar on a terminal, and in a log a line
/// now and then. Any number of threads may share it. The bar goes with this object.
class Progress {
public:
  /// `label` is such as "Grading".
  Progress(std::string label, std::size_t total);
  ~Progress();

  void advance();
  void set(std::size_t done);

private:
  using Clock = std::chrono::steady_clock;

  void show();

  std::mutex m_mutex;
  std::string m_label;
  std::size_t m_total;
  std::size_t m_done = 0;
  bool m_terminal;
  Clock::time_point m_started = Clock::now();
  Clock::time_point m_shown = m_started;
};

}  // namespace gradekit
