#include "harness/sandbox/fault.hpp"

#include <fmt/core.h>

#include <csignal>

#include "harness/sandbox/advice.hpp"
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

Fault broken_limit(Stop stop, const Allowance& allowance, double seconds) {
  Fault fault;
  switch (stop) {
    case Stop::cpu:
      fault = {CheckStatus::timed_out,
               fmt::format("used more than {} s of CPU time (is a loop endless?)",
                           format_points(seconds))};
      fault.advice =
          "Either a loop or a recursion never ends, or it does far more work than needed.";
      break;
    case Stop::idle:
      fault = {
          CheckStatus::timed_out,
          fmt::format("slept or waited for more than {} s of wall time", format_points(seconds))};
      fault.advice =
          "It was waiting here for something that did not come in time: the end of a "
          "sleep, input, a lock, a thread or a child. A pipe ends only once every "
          "process has closed its writing end.";
      break;
    case Stop::memory:
      fault.what = too_much_memory(allowance.memory_mb);
      fault.advice = advice_on_crash(fault.what, "");
      break;
    case Stop::output:
      fault.what = fmt::format("printed more than {} MB of output (an endless loop that prints?)",
                               allowance.output_bytes >> 20);
      fault.advice = "A loop or a recursion goes on printing. Check what should end it.";
      break;
    case Stop::files:
      fault.what = too_much_written(allowance.file_bytes >> 20);
      break;
    case Stop::children:
      fault.what = fmt::format("started more than {} processes at one time", allowance.children);
      fault.advice =
          "A child goes on from fork as its parent does, so it must end with exit or "
          "exec, also when exec fails.";
      break;
    default:
      fault.what = fmt::format("started more than {} threads or processes", allowance.threads);
  }
  return fault;
}

}  // namespace

std::string too_much_memory(int megabytes) {
  return fmt::format("used more than {} MB of memory", megabytes);
}

std::string too_much_written(std::size_t megabytes) {
  return fmt::format("wrote more than {} MB of files, or too many files,", megabytes);
}

Outcome outcome_of(const Fault& fault, std::string_view where) {
  Outcome outcome;
  outcome.status = fault.status;
  outcome.missing = fault.missing;
  outcome.stack = fault.stack;
  outcome.memory_error = fault.memory_error;
  outcome.finding.message =
      fault.missing ? fault.what : fmt::format("Your code {} in {}.", fault.what, where);
  outcome.finding.details = fault.details;
  outcome.finding.advice = fault.advice;
  outcome.activity = fault.activity;
  outcome.place = where;
  // The wording of a crash depends on how the code is written. Its place, and the type of an
  // exception, tell of the mistake.
  outcome.symptom = fmt::format("{} in {}", static_cast<int>(fault.status), where);
  if (fault.what.starts_with("threw ")) {
    outcome.symptom += fault.what.substr(0, fault.what.find(" ("));
  }
  return outcome;
}

Fault limit_fault(Stop stop, const Allowance& allowance, Process& process) {
  constexpr std::size_t flood_bytes = 100'000;
  const bool is_idle = stop == Stop::idle;
  const double limit = is_idle ? allowance.idle_seconds : allowance.cpu_seconds;
  const double early = is_idle ? allowance.early.idle_seconds : allowance.early.cpu_seconds;
  Fault fault = broken_limit(stop, allowance, process.was_stopped_early() ? early : limit);
  fault.activity = process.activity();
  std::vector<std::string> details;
  if (process.was_stopped_early()) {
    details.push_back(fmt::format(
        "The limit is {} s, but this run was stopped early, as others had hung before it.",
        format_points(limit)));
  }
  const std::string& printed =
      process.errors().size() > process.output().size() ? process.errors() : process.output();
  if (stop == Stop::output || (stop == Stop::cpu && printed.size() > flood_bytes)) {
    fault.what = replace_all(fault.what, "is a loop endless?", "an endless loop that prints?");
    details.push_back(start_of(printed));
  }
  fault.details = join(details, "\n");
  return fault;
}

Fault crash_fault(const Process& process, std::string_view errors, const Limits& limits) {
  const int signal = process.ending().signal;
  Fault fault = crash_fault(signal == 0 ? SIGABRT : signal, errors, limits);
  if (fault.stack.empty() && !process.activity().samples.empty()) {
    fault.stack = process.activity().samples.front();
  }
  return fault;
}

}  // namespace gradekit
