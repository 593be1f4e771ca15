#include "harness/util/progress.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>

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
  return seconds < 90 ? fmt::format(", about {:.0f} s left", std::max(seconds, 1.0))
                      : fmt::format(", about {:.0f} min left", seconds / 60);
}

}  // namespace

Progress::Progress(std::string label, std::size_t total)
    : m_label(std::move(label)), m_total(total), m_terminal(has_terminal()) {
  if (m_terminal) {
    show();
  }
}

Progress::~Progress() {
  if (m_terminal) {
    write_all(STDERR_FILENO, clear_line);
  }
}

void Progress::advance() {
  const std::lock_guard lock(m_mutex);
  ++m_done;
  show();
}

void Progress::set(std::size_t done) {
  const std::lock_guard lock(m_mutex);
  m_done = done;
  show();
}

void Progress::show() {
  const auto now = Clock::now();
  if (!m_terminal && now - m_shown < 30s) {
    return;
  }
  m_shown = now;
  const std::size_t done = std::min(m_done, m_total);
  std::string count = fmt::format("{}/{}", done, m_total);
  if (done > 0 && done < m_total && now - m_started > 5s) {
    const double spent = std::chrono::duration<double>(now - m_started).count();
    count += time_left(spent * static_cast<double>(m_total - done) / static_cast<double>(done));
  }
  constexpr std::size_t width = 24;
  const std::string bar(m_total == 0 ? width : width * done / m_total, '#');
  write_all(STDERR_FILENO,
            m_terminal ? fmt::format("{}{} [{:.<{}}] {}", clear_line, m_label, bar, width, count)
                       : fmt::format("{} {}\n", m_label, count));
}

}  // namespace gradekit
