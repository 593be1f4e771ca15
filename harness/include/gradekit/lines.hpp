#pragma once

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace gradekit {

/// The lines of a student's output as a reader sees them: without a terminal's colour codes, white
/// space at the end of a line, or empty lines at the end.
inline std::vector<std::string> visible_lines(std::string_view output) {
  std::vector<std::string> lines(1);
  for (std::size_t at = 0; at < output.size(); ++at) {
    if (output.substr(at, 2) == "\x1b[") {
      at = std::min(output.find_first_not_of("0123456789;?", at + 2), output.size());
      if (output.substr(at, 1) == "\n") {  // The code was cut short
        lines.emplace_back();
      }
    } else if (output[at] == '\n') {
      lines.emplace_back();
    } else {
      lines.back() += output[at];
    }
  }
  for (std::string& line : lines) {
    line.erase(line.find_last_not_of(" \t\r") + 1);
  }
  while (!lines.empty() && lines.back().empty()) {
    lines.pop_back();
  }
  return lines;
}

}  // namespace gradekit
