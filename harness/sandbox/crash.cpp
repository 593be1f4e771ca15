// Puts a program's death into words, from what it and the sanitizers last printed.

#include <fmt/core.h>

#include <csignal>
#include <cstdlib>
#include <cstring>
#include <optional>

#include "harness/model/protocol.hpp"
#include "harness/sandbox/advice.hpp"
#include "harness/sandbox/fault.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

constexpr std::size_t longest_quotation = 240;
constexpr std::string_view address_report = "ERROR: AddressSanitizer: ";
constexpr std::string_view leak_report = "ERROR: LeakSanitizer: ";
// Not its summary alone: in a forked child, that of g++ 14 gives up sooner, for want of /proc.
constexpr std::string_view behaviour_report = "UndefinedBehaviorSanitizer: ";
constexpr std::string_view behaviour_label = "runtime error: ";
constexpr std::string_view thread_report = "WARNING: ThreadSanitizer: ";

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

constexpr Translation thread_errors[] = {
    {"data race", "has a data race"},
    {"lock-order-inversion", "could deadlock (it locks mutexes in different orders)"},
    {"heap-use-after-free", "used memory after it was freed"},
    {"unlock of an unlocked", "unlocked a mutex that it did not hold"},
    {"double lock", "locked a mutex that it already held"},
    {"destroy of a locked", "destroyed a mutex that was locked"},
};

// The rest of the line after the last `marker`.
std::optional<std::string> after_last(std::string_view text, std::string_view marker,
                                      std::size_t longest = longest_quotation) {
  const auto at = text.rfind(marker);
  if (at == std::string_view::npos) {
    return std::nullopt;
  }
  text.remove_prefix(at + marker.size());
  return abridge(trim(text.substr(0, text.find('\n'))), longest);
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
  if (const auto behaviour = after_last(said, behaviour_label)) {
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
    return contains(errors, behaviour_label) || contains(errors, "Assertion '") ||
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
      return fmt::format("was ended by a signal ({})", strsignal(signal));
  }
}

std::string explain_thread_error(const std::string& report) {
  for (const auto& [sign, meaning] : thread_errors) {
    if (report.starts_with(sign)) {
      return std::string(meaning);
    }
  }
  return "made an error with threads (" + report.substr(0, report.find(" (pid")) + ")";
}

Fault explain_crash(int signal, std::string_view errors, const Limits& limits) {
  Fault fault;
  const auto report = after_last(errors, address_report);
  fault.stack = stack_after(errors, address_report);
  if (const auto race = after_last(errors, thread_report)) {
    fault.what = explain_thread_error(*race);
    fault.stack = stack_after(errors, thread_report);
  } else if (report && !report->starts_with("ABRT")) {
    fault.what = report->starts_with("ILL") ? explain_signal(SIGILL, limits)
                                            : explain_memory_error(*report, limits);
  } else if (contains(errors, behaviour_report)) {
    fault.what = explain_abort(errors.substr(0, errors.find('\n', errors.rfind(behaviour_label))));
    fault.stack = stack_after(errors, behaviour_label);
  } else if (signal == SIGABRT) {
    fault.what = explain_abort(errors.substr(0, errors.rfind(address_report)));
  } else {
    fault.what = explain_signal(signal, limits);
  }
  fault.memory_error = is_sanitizer_finding(errors, report.value_or("ABRT"));
  fault.advice = advice_on_crash(fault.what, report.value_or(""));
  return fault;
}

}  // namespace

bool holds_sanitizer_report(std::string_view errors) {
  return contains(errors, address_report) || contains(errors, thread_report) ||
         contains(errors, behaviour_report);
}

Fault crash_fault(int signal, std::string_view errors, const Limits& limits) {
  constexpr std::size_t report_size = 256 << 10;
  errors.remove_prefix(errors.size() - std::min(errors.size(), report_size));
  if (signal == SIGXCPU) {
    return {CheckStatus::timed_out, "used too much CPU time"};
  }
  if (const auto name = after_last(errors, protocol::undefined_marker, 4 * longest_quotation)) {
    // It is a name, or the cause and its remedy in two sentences.
    const std::size_t end = name->rfind(". ");
    if (end == std::string::npos || !name->ends_with('.')) {
      return {CheckStatus::failed, *name + " is declared but never defined.", "", {}, true};
    }
    return {.status = CheckStatus::failed,
            .what = name->substr(0, end + 1),
            .missing = true,
            .advice = name->substr(end + 2)};
  }
  if (contains(errors, leak_report)) {
    const std::string summary = after_last(errors, "SUMMARY: AddressSanitizer: ").value_or("");
    Fault leak{CheckStatus::failed, "leaked memory", summary, stack_after(errors, leak_report)};
    leak.memory_error = true;
    leak.advice = advice_on_crash(leak.what, "");
    return leak;
  }
  return explain_crash(signal, errors, limits);
}

}  // namespace gradekit
