#include "harness/model/failure_text.hpp"

#include <fmt/core.h>

#include "harness/util/text.hpp"

namespace gradekit {

std::string diagnostic_text(const Diagnostic& diagnostic) {
  const auto& [place, message, excerpt] = diagnostic;
  std::string text =
      place.line > 0 ? fmt::format("{}:{}: {}", place.file, place.line, message) : message;
  if (!excerpt.empty()) {
    text.append("\n").append(trim_end(excerpt, "\n"));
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
