#include "harness/util/progress.hpp"

#include <fmt/core.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <numeric>

#include "harness/util/encoding.hpp"
#include "harness/util/fd.hpp"

namespace gradekit {
namespace {

using namespace std::chrono_literals;

constexpr std::string_view clear_line = "\r\x1b[K";

bool has_terminal() {
  const char* term = std::getenv("TERM");
  return isatty(STDERR_FILENO) != 0 && (term == nullptr || std::string_view(term) != "dumb");
}

std::string time_left(double seconds) {
  return seconds < 90 ? fmt::format(", about {:.0f} s left", seconds)
                      : fmt::format(", about {:.0f} min left", seconds / 60);
}

// A line that wrapped could not be drawn over.
std::string cut_to_terminal(std::string line) {
  winsize size{};
  const bool is_known = ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0;
  const std::size_t columns = is_known ? size.ws_col : 120;
  while (line.size() >= columns || !is_valid_utf8(line)) {
    line.pop_back();
  }
  return line;
}

}  // namespace

// The first gap holds what is done only once, such as filling a cache, and the longest may be a
// program that hung. Neither says much about the rest.
std::optional<double> seconds_left(std::vector<double> gaps, std::size_t total, double waited) {
  const std::size_t done = gaps.size();
  if (done < std::max<std::size_t>(5, total / 10) || done >= total) {
    return std::nullopt;
  }
  std::sort(gaps.begin() + 1, gaps.end());
  const double usual =
      std::reduce(gaps.begin() + 1, gaps.end() - 1) / static_cast<double>(done - 2);
  const double left = usual * static_cast<double>(total - done);
  return left < waited ? std::nullopt : std::optional(left);
}

Progress::Piece::Piece(Progress& progress, std::string name) : m_progress(progress) {
  const std::lock_guard lock(progress.m_mutex);
  m_place = progress.m_running.emplace(progress.m_running.end(), std::move(name), Clock::now());
}

Progress::Piece::~Piece() {
  const std::lock_guard lock(m_progress.m_mutex);
  m_progress.m_running.erase(m_place);
  m_progress.reach(m_progress.m_gaps.size() + 1);
}

Progress::Progress(std::string label, std::size_t total)
    : m_label(std::move(label)), m_total(total), m_terminal(has_terminal()) {
  if (m_terminal) {
    show();
  }
  try {
    m_ticker = std::thread([this] {
      std::unique_lock lock(m_mutex);
      while (!m_end.wait_for(lock, m_terminal ? 1s : 30s, [this] { return m_ended; })) {
        show();
      }
    });
  } catch (const std::system_error&) {
    // A limit on processes is no reason to stop the work. The bar then moves only with it.
  }
}

Progress::~Progress() {
  if (m_ticker.joinable()) {
    std::unique_lock lock(m_mutex);
    m_ended = true;
    lock.unlock();
    m_end.notify_one();
    m_ticker.join();
  }
  if (m_terminal) {
    write_all(STDERR_FILENO, clear_line);
  }
}

void Progress::advance() {
  const std::lock_guard lock(m_mutex);
  reach(m_gaps.size() + 1);
}

void Progress::set(std::size_t done) {
  const std::lock_guard lock(m_mutex);
  reach(done);
}

void Progress::say(const std::string& line) {
  const std::lock_guard lock(m_mutex);
  write_all(STDERR_FILENO, fmt::format("{}{}\n", m_terminal ? clear_line : "", printable(line)));
}

void Progress::reach(std::size_t done) {
  if (done > m_gaps.size()) {
    const auto now = Clock::now();
    const std::chrono::duration<double> gap = now - std::exchange(m_moved, now);
    // Pieces that are reported together share the gap, but for the first, which had the start-up.
    const std::size_t sharers = m_gaps.empty() ? 1 : done - m_gaps.size();
    m_gaps.resize(m_gaps.size() + sharers, gap.count() / static_cast<double>(sharers));
  }
  m_gaps.resize(done);
  if (m_terminal) {
    show();
  }
}

void Progress::show() {
  const std::size_t done = std::min(m_gaps.size(), m_total);
  const std::chrono::duration<double> oldest =
      m_running.empty() ? 0s : Clock::now() - m_running.front().second;
  const double waited = oldest < 10s ? 0 : oldest.count();
  std::string count = fmt::format("{}/{}", done, m_total);
  if (const auto left = seconds_left(m_gaps, m_total, waited); left && *left >= 1) {
    count += time_left(*left);
  }
  if (waited > 0) {
    count +=
        fmt::format(", waiting {:.0f} s for {}", waited, printable_line(m_running.front().first));
  }
  constexpr std::size_t width = 16;
  const std::string bar(m_total == 0 ? width : width * done / m_total, '#');
  write_all(STDERR_FILENO, m_terminal ? std::string(clear_line) +
                                            cut_to_terminal(fmt::format("{} [{:.<{}}] {}", m_label,
                                                                        bar, width, count))
                                      : fmt::format("{} {}\n", m_label, count));
}

}  // namespace gradekit
