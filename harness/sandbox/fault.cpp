#include "harness/sandbox/fault.hpp"

#include <fmt/core.h>

#include <csignal>

#include "harness/util/text.hpp"

namespace gradekit {
namespace {

std::string start_of(std::string_view output) {
  constexpr std::size_t most_lines = 8;
  constexpr std::size_t most_bytes = 240;
  std::vector<std::string> lines = split_lines(output.substr(0, most_bytes));
  lines.resize(std::min(lines.size(), most_lines));
  return "The start of what it printed:\n" + join(lines, "\n") + "\n...";
}

Fault broken_limit(Stop stop, const Allowance& allowance) {
  const auto fault = [](FaultCause cause, auto limit) {
    return Fault{cause, static_cast<double>(limit)};
  };
  switch (stop) {
    case Stop::cpu:
      return fault(FaultCause::cpu_time, allowance.cpu_seconds);
    case Stop::idle:
      return fault(FaultCause::wall_time, allowance.idle_seconds);
    case Stop::memory:
      return fault(FaultCause::memory, allowance.memory_mb);
    case Stop::output:
      return fault(FaultCause::output, allowance.output_bytes >> 20);
    case Stop::files:
      return fault(FaultCause::files, allowance.file_bytes >> 20);
    case Stop::children:
      return fault(FaultCause::processes, allowance.children);
    default:
      return fault(FaultCause::threads, allowance.threads);
  }
}

}  // namespace

CheckStatus Fault::status() const {
  using enum FaultCause;
  if (cause == cpu_time || cause == cpu_time_printing || cause == wall_time ||
      cause == check_time) {
    return CheckStatus::timed_out;
  }
  return is_missing() || is_leak(cause) ? CheckStatus::failed : CheckStatus::crashed;
}

bool Fault::is_missing() const {
  using enum FaultCause;
  return cause == no_main || cause == not_built || cause == undefined_function ||
         cause == unlinked_function;
}

Fault limit_fault(Stop stop, const Allowance& allowance, Process& process) {
  constexpr std::size_t flood_bytes = 100'000;
  Fault fault = broken_limit(stop, allowance);
  fault.activity = process.activity();
  fault.was_cut_short = process.was_stopped_early();
  std::vector<std::string> details;
  if (fault.was_cut_short) {
    details.push_back(fmt::format(
        "The limit is {} s, but this run was stopped early, as others had hung before it.",
        format_points(fault.figure)));
    fault.figure = stop == Stop::idle ? allowance.early.idle_seconds : allowance.early.cpu_seconds;
  }
  const std::string& printed =
      process.errors().size() > process.output().size() ? process.errors() : process.output();
  if (stop == Stop::cpu && printed.size() > flood_bytes) {
    fault.cause = FaultCause::cpu_time_printing;
  }
  if (fault.cause == FaultCause::cpu_time_printing || fault.cause == FaultCause::output) {
    details.push_back(start_of(printed));
  }
  fault.details = join(details, "\n");
  return fault;
}

Fault crash_fault(Process& process, std::string_view errors, const Limits& limits) {
  const int signal = process.ending().signal;
  Fault fault = crash_fault(signal == 0 ? SIGABRT : signal, errors, limits);
  const std::string& output = process.output();
  if (fault.cause == FaultCause::abort && output.ends_with("' failed.\n")) {
    // libstdc++ 11 prints its assertions there.
    fault = crash_fault(SIGABRT, output + std::string(errors), limits);
  }
  if (fault.stack.empty() && !process.activity().samples.empty()) {
    fault.stack = process.activity().samples.front();
  }
  return fault;
}

}  // namespace gradekit
