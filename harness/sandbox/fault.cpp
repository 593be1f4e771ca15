#include "harness/sandbox/fault.hpp"

#include <fmt/core.h>

#include <csignal>
#include <cstdlib>
#include <optional>

#include "harness/model/protocol.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

constexpr std::size_t longest_quotation = 240;

struct Translation {
  std::string_view sign;
  std::string_view meaning;
};

constexpr Translation memory_errors[] = {
    {"heap-buffer-overflow", "went outside the bounds of allocated memory"},
    {"stack-buffer-", "went outside the bounds of a local array"},
    {"global-buffer-overflow", "went outside the bounds of a global array"},
    {"heap-use-after-free", "used memory after it was freed"},
    {"stack-use-after-", "used a local variable after its life had ended"},
    {"attempting double-free", "freed the same memory twice"},
    {"attempting free", "freed memory that it had not allocated"},
    {"alloc-dealloc-mismatch", "mixed up delete, delete[] and free"},
    {"new-delete-type-mismatch",
     "deleted an object as the wrong type (is its destructor virtual?)"},
    {"SEGV", "used a null or invalid pointer (segmentation fault)"},
    {"FPE", "divided by zero"},
};

constexpr Translation library_assertions[] = {
    {"size()", "used an index outside a container"},
    {"empty()", "took an element from an empty container"},
    {"_M_is_engaged", "used the value of an empty std::optional"},
    {"", "broke a precondition of the standard library"},
};

// The rest of the line after the last `marker`.
std::optional<std::string> after_last(std::string_view text, std::string_view marker) {
  const auto at = text.rfind(marker);
  if (at == std::string_view::npos) {
    return std::nullopt;
  }
  text.remove_prefix(at + marker.size());
  return abridge(trim(text.substr(0, text.find('\n'))), longest_quotation);
}

// The first stack of the report that starts at `marker`, in lines such as "#3 0x4012ab (...)".
std::vector<std::uint64_t> stack_after(std::string_view text, std::string_view marker) {
  constexpr std::size_t deepest = 64;
  std::vector<std::uint64_t> stack;
  for (const std::string& line :
       split_lines(text.substr(std::min(text.rfind(marker), text.size())))) {
    const auto address = line.find(" 0x");
    if (trim(line).starts_with('#') && address != std::string::npos && stack.size() < deepest) {
      stack.push_back(std::strtoull(line.c_str() + address, nullptr, 16));
    } else if (!stack.empty()) {
      break;
    }
  }
  return stack;
}

std::string too_much_memory(int megabytes) {
  return fmt::format("used more than {} MB of memory", megabytes);
}

std::string too_much_written(std::size_t megabytes) {
  return fmt::format("wrote more than {} MB of files, or too many files,", megabytes);
}

std::string explain_memory_error(const std::string& report, const Limits& limits) {
  if (report.starts_with("stack-overflow")) {
    return fmt::format("overflowed its {} MB stack (is a recursion endless?)", limits.stack_mb);
  }
  if (contains(report, "allocation size") || contains(report, "out of memory")) {
    return too_much_memory(limits.memory_mb);
  }
  for (const auto& [sign, meaning] : memory_errors) {
    if (report.starts_with(sign)) {
      return fmt::format(
          "{}{}", meaning,
          sign.ends_with('-') || sign.starts_with("heap") || sign.starts_with("global")
              ? " (" + split(report, ' ').front() + ")"
              : "");
    }
  }
  return "made a memory error (" + split(report, ' ').front() + ")";
}

// Whatever called abort() usually said why in its last lines.
std::string explain_abort(std::string_view said) {
  constexpr std::size_t last_words = 4000;
  said.remove_prefix(said.size() - std::min(said.size(), last_words));
  if (const auto behaviour = after_last(said, "runtime error: ")) {
    return contains(*behaviour, "end of a value-returning function")
               ? "reached the end of a function without returning a value"
               : fmt::format("has undefined behaviour ({})", *behaviour);
  }
  if (const auto type = after_last(said, "terminate called after throwing an instance of ")) {
    const auto what = after_last(said, "what(): ");
    return fmt::format("threw {}{}", replace_all(*type, "'", ""), what ? " (" + *what + ")" : "");
  }
  if (const auto condition = after_last(said, "Assertion '")) {
    for (const auto& [sign, meaning] : library_assertions) {
      if (contains(*condition, sign)) {
        return std::string(meaning);
      }
    }
  }
  if (const auto condition = after_last(said, "Assertion `")) {
    return fmt::format("failed assert({})", condition->substr(0, condition->rfind('\'')));
  }
  return "aborted";
}

// Running out of stack or memory is a broken limit. An abort is a finding if a check called it.
bool is_sanitizer_finding(std::string_view errors, const std::string& report) {
  if (report.starts_with("ABRT")) {
    return contains(errors, "runtime error: ") || contains(errors, "Assertion '") ||
           contains(errors, "ThreadSanitizer: ");
  }
  return !report.starts_with("stack-overflow") && !report.starts_with("ILL") &&
         !contains(report, "allocation size") && !contains(report, "out of memory");
}

std::string explain_signal(int signal, const Limits& limits) {
  switch (signal) {
    case SIGXFSZ:
      return too_much_written(static_cast<std::size_t>(limits.file_mb));
    case SIGSYS:
      return "made a forbidden system call";
    case SIGSEGV:
    case SIGBUS:
      return "used a null or invalid pointer (segmentation fault)";
    case SIGFPE:
      return "divided by zero";
    case SIGILL:
    case SIGTRAP:
      return "ran an illegal instruction";
    default:
      return "was ended by a signal";
  }
}

}  // namespace

Outcome outcome_of(const Fault& fault, std::string_view where) {
  Outcome outcome;
  outcome.status = fault.status;
  outcome.missing = fault.missing;
  outcome.stack = fault.stack;
  outcome.memory_error = fault.memory_error;
  outcome.finding.message =
      fault.missing ? fault.what : fmt::format("Your code {} in {}.", fault.what, where);
  outcome.finding.details = fault.details;
  // The wording of a crash depends on how the code is written. Its place, and the type of an
  // exception, tell of the mistake.
  outcome.symptom = fmt::format("{} in {}", static_cast<int>(fault.status), where);
  if (fault.what.starts_with("threw ")) {
    outcome.symptom += fault.what.substr(0, fault.what.find(" ("));
  }
  return outcome;
}

Fault limit_fault(Stop stop, const Allowance& allowance, double share) {
  const auto out_of_time = [&](const std::string& what, double seconds) {
    return Fault{CheckStatus::timed_out, replace_all(what, "{}", format_points(seconds)),
                 share < 1
                     ? fmt::format("The limit is {} s, but it is cut short once code has hung.",
                                   format_points(seconds / share))
                     : ""};
  };
  switch (stop) {
    case Stop::cpu:
      return out_of_time("used more than {} s of CPU time (is a loop endless?)",
                         allowance.cpu_seconds);
    case Stop::idle:
      return out_of_time("slept or waited for more than {} s of wall time", allowance.idle_seconds);
    case Stop::memory:
      return {CheckStatus::crashed, too_much_memory(allowance.memory_mb)};
    case Stop::output:
      return {CheckStatus::crashed,
              fmt::format("printed more than {} MB of output", allowance.output_bytes >> 20)};
    case Stop::files:
      return {CheckStatus::crashed, too_much_written(allowance.file_bytes >> 20)};
    default:
      return {CheckStatus::crashed,
              fmt::format("started more than {} threads or processes", allowance.threads)};
  }
}

Fault crash_fault(int signal, std::string_view errors, const Limits& limits) {
  constexpr std::string_view address_report = "ERROR: AddressSanitizer: ";
  constexpr std::string_view leak_report = "ERROR: LeakSanitizer: ";
  constexpr std::size_t report_size = 256 << 10;
  errors.remove_prefix(errors.size() - std::min(errors.size(), report_size));
  if (signal == SIGXCPU) {
    return {CheckStatus::timed_out, "used too much CPU time"};
  }
  if (const auto name = after_last(errors, protocol::undefined_marker)) {
    return {
        CheckStatus::failed, fmt::format("{} is declared but never defined.", *name), "", {}, true};
  }
  if (contains(errors, leak_report)) {
    const std::string summary = after_last(errors, "SUMMARY: AddressSanitizer: ").value_or("");
    Fault leak{CheckStatus::failed, "leaked memory", summary, stack_after(errors, leak_report)};
    leak.memory_error = true;
    return leak;
  }
  Fault fault;
  fault.stack = stack_after(errors, address_report);
  const auto report = after_last(errors, address_report);
  if (report && !report->starts_with("ABRT")) {
    fault.what = report->starts_with("ILL") ? explain_signal(SIGILL, limits)
                                            : explain_memory_error(*report, limits);
  } else if (signal == SIGABRT) {
    fault.what = explain_abort(errors.substr(0, errors.rfind(address_report)));
  } else {
    fault.what = explain_signal(signal, limits);
  }
  fault.memory_error = is_sanitizer_finding(errors, report.value_or("ABRT"));
  return fault;
}

}  // namespace gradekit
