// Finds the cause of a program's death in what it and the sanitizers last printed.

#include <fmt/core.h>

#include <algorithm>
#include <csignal>
#include <cstdlib>
#include <cstring>
#include <map>
#include <optional>
#include <span>

#include "harness/model/protocol.hpp"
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
constexpr std::string_view allocation_warning = "==WARNING: AddressSanitizer failed to allocate ";

// The first row whose sign is in a tool's message gives the cause. The last has no sign.
struct Sign {
  std::string_view text;
  FaultCause cause;
  bool is_quoted = false;  // Whether the tool's own term tells more than our words
};

constexpr Sign memory_errors[] = {
    {"stack-overflow", FaultCause::stack},
    {"allocation size", FaultCause::memory},
    {"out of memory", FaultCause::memory},
    {"heap-buffer-overflow", FaultCause::heap_bounds, true},
    {"stack-buffer-", FaultCause::local_bounds, true},
    {"global-buffer-overflow", FaultCause::global_bounds, true},
    {"heap-use-after-free", FaultCause::use_after_free, true},
    {"stack-use-after-", FaultCause::use_after_scope, true},
    {"attempting double-free", FaultCause::double_free},
    {"attempting free", FaultCause::invalid_free},
    {"(operator new [] vs", FaultCause::wrong_release_of_array},
    {"(operator new vs", FaultCause::wrong_release_of_object},
    {"(malloc vs", FaultCause::wrong_release_of_malloc},
    {"new-delete-type-mismatch", FaultCause::deleted_as_wrong_type},
    {"SEGV", FaultCause::invalid_pointer},
    {"FPE", FaultCause::division_by_zero},
    {"ILL", FaultCause::illegal_instruction},
    {"", FaultCause::other_memory_error, true},
};

constexpr Sign undefined_behaviours[] = {
    {"end of a value-returning function", FaultCause::missing_return},
    {"out of bounds", FaultCause::undefined_index, true},
    {"variable length array bound", FaultCause::array_length, true},
    {"null pointer", FaultCause::undefined_pointer, true},
    {"division by zero", FaultCause::undefined_division, true},
    {"integer overflow", FaultCause::integer_overflow, true},
    {"not a valid value for type", FaultCause::invalid_value, true},
    {"", FaultCause::other_undefined_behaviour, true},
};

constexpr Sign library_assertions[] = {
    {"size()", FaultCause::container_index},
    {"empty()", FaultCause::empty_container},
    {"_M_is_engaged", FaultCause::empty_optional},
    {"", FaultCause::other_precondition},
};

constexpr Sign thread_errors[] = {
    {"data race", FaultCause::data_race},
    {"lock-order-inversion", FaultCause::lock_order},
    {"heap-use-after-free", FaultCause::use_after_free},
    {"unlock of an unlocked", FaultCause::unlock_not_held},
    {"double lock", FaultCause::double_lock},
    {"destroy of a locked", FaultCause::locked_mutex_destroyed},
    {"", FaultCause::other_thread_error, true},
};

// `term` is the part of the tool's message that names the error.
Fault finding_in(std::string_view message, std::span<const Sign> signs, const std::string& term) {
  const Sign& sign =
      *std::ranges::find_if(signs, [&](const Sign& one) { return contains(message, one.text); });
  return {.cause = sign.cause, .quotation = sign.is_quoted ? term : "", .memory_error = true};
}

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
CallStack stack_after(std::string_view text, std::string_view marker) {
  constexpr std::size_t deepest = 64;
  CallStack stack;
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

// Blocks that point to each other are all reported as indirect leaks, the largest first. Of those
// the owner is likely the one of which there are fewest, as with a map and its nodes.
std::vector<CallStack> stacks_of_leaks(std::string_view errors) {
  const std::string_view report = errors.substr(errors.rfind(leak_report));
  const bool has_direct = contains(report, "Direct leak of ");
  std::multimap<std::pair<std::size_t, std::size_t>, CallStack> ranked;
  constexpr std::string_view lead = " byte(s) in ";
  for (std::size_t at = 0; (at = report.find(lead, at)) != report.npos; at += lead.size()) {
    const std::string entry(report.substr(at, report.find("\n\n", at) - at));
    if (const CallStack stack = stack_after(entry, lead); !stack.empty()) {
      const std::size_t blocks = std::strtoull(&entry[lead.size()], nullptr, 10);
      ranked.insert({{has_direct ? 0 : blocks, has_direct ? 0 : stack.size()}, stack});
    }
  }
  std::vector<CallStack> stacks;
  std::ranges::transform(ranked, std::back_inserter(stacks), [](auto& one) { return one.second; });
  return stacks;
}

Fault memory_error_in(const std::string& report, const Limits& limits) {
  Fault fault = finding_in(report, memory_errors, split(report, ' ').front());
  // Running out of stack or memory is a broken limit, and no finding.
  const bool is_limit = fault.cause == FaultCause::stack || fault.cause == FaultCause::memory;
  fault.figure = fault.cause == FaultCause::stack ? limits.stack_mb : limits.memory_mb;
  fault.memory_error = !is_limit && fault.cause != FaultCause::illegal_instruction;
  return fault;
}

// The number just before the first `marker`, as in "of 3-byte region", or just after it.
std::size_t number_before(std::string_view text, std::string_view marker) {
  const std::string start(text.substr(0, text.find(marker)));
  return contains(text, marker) ? std::strtoull(&start[start.rfind(' ') + 1], nullptr, 10) : 0;
}

std::size_t number_after(std::string_view text, std::string_view marker) {
  return std::strtoull(after_last(text, marker).value_or("").c_str(), nullptr, 10);
}

// What AddressSanitizer knows of the memory that was overrun. It words each kind of memory in a way
// of its own:
//   0x60 is located 0 bytes to the right of 3-byte region [0x5d,0x60)
//   0x60 is located 0 bytes to the right of global variable 'a' defined in 'a.c:3:5' (0x38) of size
//   40 [32, 40) 'pair' (line 5) <== Memory access at offset 40 overflows this variable
void describe_overrun(std::string_view report, Fault& fault) {
  const bool is_write = contains(report, "\nWRITE of size ");
  const std::size_t access =
      number_after(report, is_write ? "\nWRITE of size " : "\nREAD of size ");
  const std::size_t arrow = report.find(" <== Memory access");
  std::string line = after_last(report, " is located ", 4 * longest_quotation).value_or("");
  std::size_t size = fault.cause == FaultCause::heap_bounds ? number_before(line, "-byte region")
                                                            : number_after(line, ") of size ");
  bool is_before = contains(line, " to the left of ") || contains(line, " before ");
  if (fault.cause == FaultCause::local_bounds && arrow != std::string_view::npos) {
    const std::size_t start = report.rfind('\n', arrow) + 1;
    line = report.substr(start, report.find('\n', arrow) - start);
    size = number_after(line.substr(0, line.find(')')), ", ") -
           number_after(line.substr(0, line.find(',')), "[");
    is_before = contains(line, "underflows");
  }
  if (size == 0 || access == 0) {
    return;
  }
  const std::vector<std::string> quoted = split(line, '\'');
  const bool has_name = quoted.size() > 2 && quoted[1].find_first_of("<*.") == std::string::npos;
  const bool is_too_large = is_write && !is_before && access > size && !contains(line, "inside");
  fault.lacks_terminator = is_too_large && access == size + 1;
  fault.details =
      fmt::format("It {} {} {} {}{}.", is_write ? "wrote" : "read", count_of(access, "byte"),
                  is_too_large ? "into"
                  : is_before  ? "before the start of"
                               : "and went past the end of",
                  has_name ? '\'' + quoted[1] + "', which has " : "a block of ",
                  // The sanitizer gives one byte to a request for none.
                  fault.cause == FaultCause::heap_bounds && size == 1 ? "0 or 1 bytes"
                                                                      : count_of(size, "byte"));
  constexpr std::size_t least_gap = 8;
  if (fault.cause == FaultCause::heap_bounds &&
      std::strtoull(line.c_str(), nullptr, 10) >= std::max(size, least_gap)) {
    fault.details += " That is only the nearest block: the pointer may belong to another.";
  }
}

// Whatever called abort() usually said why in its last lines.
Fault abort_in(std::string_view said) {
  constexpr std::size_t last_words = 4000;
  said.remove_prefix(said.size() - std::min(said.size(), last_words));
  if (const auto behaviour = after_last(said, behaviour_label)) {
    return finding_in(*behaviour, undefined_behaviours, *behaviour);
  }
  if (const auto type = after_last(said, "terminate called after throwing an instance of ")) {
    return {.cause = FaultCause::exception,
            .subject = replace_all(*type, "'", ""),
            .quotation = after_last(said, "what(): ").value_or("")};
  }
  if (const auto condition = after_last(said, "Assertion '")) {
    return finding_in(*condition, library_assertions, "");
  }
  if (const auto condition = after_last(said, "Assertion `")) {
    return {.cause = FaultCause::assertion,
            .subject = condition->substr(0, condition->rfind('\''))};
  }
  return {FaultCause::abort};
}

Fault signal_fault(int signal, const Limits& limits) {
  switch (signal) {
    case SIGXCPU:
      return {FaultCause::cpu_time, limits.program_cpu_seconds};
    case SIGXFSZ:
      return {FaultCause::files, static_cast<double>(limits.file_mb)};
    case SIGSYS:
      return {FaultCause::forbidden_call};
    case SIGSEGV:
    case SIGBUS:
      return {FaultCause::invalid_pointer};
    case SIGFPE:
      return {FaultCause::division_by_zero};
    case SIGILL:
    case SIGTRAP:
      return {FaultCause::illegal_instruction};
    default:
      return {.cause = FaultCause::signal, .quotation = strsignal(signal)};
  }
}

Fault undefined_function_in(const std::string& complaint) {
  const std::string_view marker = protocol::remedy_marker;
  const std::size_t at = complaint.rfind(marker);
  if (at == std::string::npos) {
    return {.cause = FaultCause::undefined_function, .subject = complaint};
  }
  return {.cause = FaultCause::unlinked_function,
          .subject = complaint.substr(0, at),
          .quotation = complaint.substr(at + marker.size())};
}

Fault crash_in(int signal, std::string_view errors, const Limits& limits) {
  Fault fault;
  std::string_view stack_marker = address_report;
  const auto report = after_last(errors, address_report);
  if (contains(errors, leak_report)) {
    fault.cause =
        contains(errors, protocol::exit_marker) ? FaultCause::leak_at_exit : FaultCause::leak;
    fault.details = after_last(errors, "SUMMARY: AddressSanitizer: ").value_or("");
    fault.memory_error = true;
    fault.leaks = stacks_of_leaks(errors);
    fault.stack = fault.leaks.empty() ? CallStack() : fault.leaks.front();
    return fault;
  }
  if (const auto name = after_last(errors, protocol::open_file_marker)) {
    return {.cause = FaultCause::file_left_open, .quotation = *name, .memory_error = true};
  }
  if (const auto race = after_last(errors, thread_report)) {
    fault = finding_in(*race, thread_errors, race->substr(0, race->find(" (pid")));
    stack_marker = thread_report;
  } else if (report && !report->starts_with("ABRT")) {
    fault = memory_error_in(*report, limits);
    const std::string_view whole = errors.substr(errors.rfind(address_report));
    fault.allocation = stack_after(whole, "allocated by thread");
    if (fault.cause == FaultCause::heap_bounds || fault.cause == FaultCause::local_bounds ||
        fault.cause == FaultCause::global_bounds) {
      describe_overrun(whole, fault);
    }
  } else if (contains(errors, behaviour_report)) {
    fault = abort_in(errors.substr(0, errors.find('\n', errors.rfind(behaviour_label))));
    stack_marker = behaviour_label;
  } else if (signal == SIGABRT) {
    fault = abort_in(errors.substr(0, errors.rfind(address_report)));
  } else {
    fault = signal_fault(signal, limits);
  }
  fault.stack = stack_after(errors, stack_marker);
  return fault;
}

}  // namespace

bool holds_sanitizer_report(std::string_view errors) {
  return contains(errors, address_report) || contains(errors, thread_report) ||
         contains(errors, behaviour_report) ||
         (contains(errors, "/include/c++/") && contains(errors, ": Assertion '"));
}

// Each is a line such as "==12==WARNING: AddressSanitizer failed to allocate 0x3a bytes".
void remove_allocation_warnings(std::string& printed) {
  std::string kept;
  std::size_t from = 0;
  for (std::size_t at = 0; (at = printed.find(allocation_warning, from)) != std::string::npos;) {
    kept.append(printed, from, std::max(printed.rfind("==", at - 1), from) - from);
    from = std::min(printed.find('\n', at), printed.size() - 1) + 1;
  }
  printed.replace(0, from, kept);
}

Fault crash_fault(int signal, std::string_view errors, const Limits& limits) {
  constexpr std::size_t report_size = 256 << 10;
  errors.remove_prefix(errors.size() - std::min(errors.size(), report_size));
  if (signal == SIGXCPU) {
    return signal_fault(signal, limits);
  }
  if (const auto text = after_last(errors, protocol::undefined_marker, 4 * longest_quotation)) {
    return undefined_function_in(*text);
  }
  Fault fault = crash_in(signal, errors, limits);
  if (const auto size = after_last(errors, allocation_warning); size && fault.details.empty()) {
    fault.details = fmt::format("Before that, a request for {} MB was refused: the limit is {} MB.",
                                std::strtoull(size->c_str(), nullptr, 16) >> 20, limits.memory_mb);
  }
  return fault;
}

}  // namespace gradekit
