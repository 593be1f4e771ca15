#include "harness/workbench/command_reports.hpp"

#include <csignal>
#include <cstdlib>

#include "harness/sandbox/fault.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

// In a line such as "#1 0x4011d6 in push src/stack.c:12", or at the start of UBSan's message.
Location first_own_line(const std::string& report, const FileFilter& is_own) {
  for (const std::string& line : split_lines(report)) {
    const std::string_view text = trim(line);
    for (std::size_t at = 0; at < text.size(); at = std::min(text.find(' ', at), text.size()) + 1) {
      if (const auto place = leading_location(text.substr(at)); place && is_own(place->file)) {
        return *place;
      }
    }
  }
  return {};
}

}  // namespace

bool is_silent_error(const Outcome& crash) {
  return crash.memory_error && crash.cause != FaultCause::invalid_pointer &&
         crash.cause != FaultCause::division_by_zero;
}

std::optional<Outcome> crash_in_reports(const FileSet& reports, const FileFilter& is_own,
                                        const Limits& limits) {
  constexpr std::size_t most_read = 32;
  std::map<long, std::string> by_process;
  std::set<long> hung;
  for (const auto& [name, text] : reports) {
    const long process = std::atol(name.c_str() + name.find('.') + 1);
    if (name.starts_with("hang.")) {
      hung.insert(process);
    }
    if (by_process.size() < most_read || by_process.contains(process)) {
      by_process[process] += text;
    }
  }
  std::optional<Outcome> chosen;
  for (const auto& [process, text] : by_process) {
    // A sanitizer's warning ends nothing.
    if (!hung.contains(process) && !holds_sanitizer_report(text) &&
        !contains(text, "ERROR: LeakSanitizer")) {
      continue;
    }
    Outcome crash =
        outcome_of(crash_fault(hung.contains(process) ? SIGXCPU : SIGABRT, text, limits),
                   "a program that the command ran");
    if (!chosen || (is_silent_error(crash) && !is_silent_error(*chosen))) {
      crash.stack.clear();
      crash.finding.location = first_own_line(text, is_own);
      chosen = std::move(crash);
    }
  }
  return chosen;
}

}  // namespace gradekit
