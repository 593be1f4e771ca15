#pragma once

// Output as a terminal shows it. A reproducer compiles this file too, so it needs no other.

#include <algorithm>
#include <cstdlib>
#include <string>
#include <string_view>
#include <vector>

namespace gradekit {

/// Colours and other escape sequences are left out, and a line is edited by carriage returns,
/// backspaces, moves along it and erasures in it. Lines above it stay, whatever clears them.
class Screen {
public:
  void write(std::string_view output) {
    while (!output.empty()) {
      output.remove_prefix(output.front() == '\033' ? escape(output) : put(output));
    }
  }

  /// How much of `text` lies before the cursor.
  std::size_t position() const { return m_above.size() + line(m_column).size(); }
  std::string text() const { return m_above + line(m_cells.size()); }

private:
  static constexpr std::size_t width = 4096;

  std::string line(std::size_t columns) const {
    std::string text;
    for (std::size_t i = 0; i < std::min(columns, m_cells.size()); ++i) {
      text += m_cells[i];
    }
    return text;
  }

  // These two return how many bytes they took.
  std::size_t put(std::string_view output) {
    const char first = output.front();
    if (first == '\n' || m_column >= width) {
      m_above += line(m_cells.size()) + (first == '\n' ? "\n" : "");
      m_cells.clear();
      m_column = 0;
    }
    if (first == '\r' || first == '\b') {
      m_column = first == '\b' && m_column > 0 ? m_column - 1 : 0;
    }
    if (first == '\n' || first == '\r' || first == '\b' || first == '\a') {
      return 1;
    }
    std::size_t size = 1;
    while (size < std::min<std::size_t>(output.size(), 4) && (output[size] & 0xc0) == 0x80) {
      ++size;
    }
    m_cells.resize(std::max(m_cells.size(), m_column + 1), " ");
    m_cells[m_column++] = output.substr(0, size);
    return size;
  }

  std::size_t escape(std::string_view output) {
    const char kind = output.size() > 1 ? output[1] : '\0';
    if (kind == ']') {
      // A window's title or a link. Its end may be an escape sequence of its own.
      return std::min(output.find_first_of("\a\033\n", 2), output.size());
    }
    std::size_t end = kind == '[' ? 2 : 1;
    while (end < output.size() && output[end] >= ' ' && output[end] < (kind == '[' ? '@' : '0')) {
      ++end;
    }
    if (end == output.size() || output[end] < ' ') {
      return end;
    }
    if (kind == '[') {
      const std::string number(output.substr(2, std::min<std::size_t>(end - 2, 4)));
      edit(output[end], static_cast<std::size_t>(std::abs(std::atoi(number.c_str()))));
    }
    return end + 1;
  }

  void edit(char command, std::size_t number) {
    const std::size_t steps = std::max<std::size_t>(number, 1);
    if (command == 'K' && number != 1) {
      m_cells.resize(number == 0 ? std::min(m_column, m_cells.size()) : 0);
    } else if (command == 'D') {
      m_column -= std::min(m_column, steps);
    } else if (command == 'C' || command == 'G') {
      // A bound, or a few bytes could fill the grader's memory with spaces.
      constexpr std::size_t widest_gap = 80;
      m_column = std::min(command == 'C' ? m_column + steps : steps - 1,
                          std::max(m_cells.size(), widest_gap));
    }
  }

  std::string m_above;
  std::vector<std::string> m_cells;
  std::size_t m_column = 0;
};

}  // namespace gradekit
