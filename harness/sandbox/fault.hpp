#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "harness/model/limits.hpp"
#include "harness/model/outcome.hpp"
#include "harness/sandbox/process.hpp"

namespace gradekit {

/// How a call or a run went wrong, other than by a wrong answer.
struct Fault {
  CheckStatus status = CheckStatus::crashed;
  std::string what;  ///< Follows "Your code": "used more than 512 MB of memory"
  std::string details;
  std::vector<std::uint64_t> stack;
  bool missing = false;       ///< `what` is then a whole sentence
  bool memory_error = false;  ///< See Outcome
  std::string advice;
  Activity activity;
};

/// A failed outcome that reads "Your code <what> in <where>."
Outcome outcome_of(const Fault& fault, std::string_view where);

/// For a wait that ended in a broken limit.
Fault limit_fault(Stop stop, const Allowance& allowance, Process& process);

/// For a process that died of a signal, from what it and the sanitizers last printed. The text is
/// the student's to forge, so it only ever words a failure, and never decides one.
Fault crash_fault(int signal, std::string_view errors, const Limits& limits);
/// The same, with the stack that the program's runtime gave, if no sanitizer printed one.
Fault crash_fault(const Process& process, std::string_view errors, const Limits& limits);

/// Such as a child leaves, though its parent goes on.
bool holds_sanitizer_report(std::string_view errors);

/// For `what`.
std::string too_much_memory(int megabytes);
std::string too_much_written(std::size_t megabytes);

}  // namespace gradekit
