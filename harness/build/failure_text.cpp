#include "harness/build/failure_text.hpp"

#include <fmt/core.h>

namespace gradekit {

std::string failure_text(const Build& build) {
  if (build.failure.empty()) {
    return "";
  }
  std::string text = build.failure;
  for (const auto& [place, message, excerpt] : build.diagnostics) {
    text += place.line > 0 ? fmt::format("\n{}:{}: {}", place.file, place.line, message)
                           : '\n' + message;
    if (!excerpt.empty()) {
      text += '\n' + excerpt.substr(0, excerpt.find_last_not_of('\n') + 1);
    }
  }
  return text;
}

}  // namespace gradekit
