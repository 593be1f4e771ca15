#pragma once

#include <chrono>
#include <condition_variable>
#include <cstddef>
#include <list>
#include <mutex>
#include <optional>
#include <string>
#include <thread>
#include <vector>

namespace gradekit {

/// Shows on standard error how far long work has come: a bar on a terminal, and in a log a line
/// now and then. Any number of threads may share it. The bar goes with this object.
class Progress {
  using Clock = std::chrono::steady_clock;
  using Running = std::list<std::pair<std::string, Clock::time_point>>;

public:
  /// One piece of the work, which counts as done when this object goes. If it takes long, the bar
  /// says that it is waiting for `name`.
  class Piece {
  public:
    Piece(Progress& progress, std::string name);
    Piece(const Piece&) = delete;
    Piece& operator=(const Piece&) = delete;
    ~Piece();

  private:
    Progress& m_progress;
    Running::iterator m_place;
  };

  /// `label` is such as "Grading".
  Progress(std::string label, std::size_t total);
  ~Progress();

  void advance();
  void set(std::size_t done);
  /// Prints a line above the bar.
  void say(const std::string& line);

private:
  void reach(std::size_t done);
  void show();

  std::mutex m_mutex;
  std::string m_label;
  std::size_t m_total;
  std::vector<double> m_gaps;  ///< The seconds before each piece was done, since the one before
  Running m_running;           ///< The oldest first
  bool m_terminal;
  Clock::time_point m_moved = Clock::now();
  bool m_ended = false;
  std::condition_variable m_end;
  std::thread m_ticker;
};

/// From the gaps between the pieces that are done. Nothing until those are enough to go by, or
/// once it has `waited` longer for one slow piece than all the rest should take.
std::optional<double> seconds_left(std::vector<double> gaps, std::size_t total, double waited = 0);

}  // namespace gradekit
