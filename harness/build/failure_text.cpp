#include "harness/build/failure_text.hpp"

#include <fmt/core.h>

namespace gradekit {

std::string diagnostic_text(const Diagnostic& diagnostic) {
  const auto& [place, message, excerpt] = diagnostic;
  std::string text =
      place.line > 0 ? fmt::format("{}:{}: {}", place.file, place.line, message) : message;
  if (!excerpt.empty()) {
    text += '\n' + excerpt.substr(0, excerpt.find_last_not_of('\n') + 1);
  }
  return text;
}

std::string failure_text(const Build& build) {
  if (build.failure.empty()) {
    return "";
  }
  std::string text = build.failure;
  for (const Diagnostic& diagnostic : build.diagnostics) {
    text += '\n' + diagnostic_text(diagnostic);
  }
  return text;
}

}  // namespace gradekit
