#pragma once

#include <string>
#include <string_view>

#include "harness/model/limits.hpp"
#include "harness/model/outcome.hpp"
#include "harness/sandbox/process.hpp"

namespace gradekit {

/// How a call or a run went wrong, other than by a wrong answer.
struct Fault {
  FaultCause cause = FaultCause::abort;
  double figure = 0;      ///< The limit that it broke, or its exit code
  std::string subject;    ///< The exception's type, the failed condition or the missing function
  std::string quotation;  ///< What the sanitizer, the exception or the system called it
  std::string details;
  CallStack stack;
  Activity activity;
  bool memory_error = false;      ///< See Outcome
  bool was_cut_short = false;     ///< It was stopped before its limit: see TimeoutBudget
  bool is_c = false;              ///< The language that advice speaks of
  CallStack allocation;           ///< See Outcome
  std::vector<CallStack> leaks;   ///< Where each was allocated. `stack` is one of them
  bool lacks_terminator = false;  ///< A string was written to where all but its final zero fits

  CheckStatus status() const;
  /// Whether there was nothing to run. `what` is then a whole sentence.
  bool is_missing() const;
  /// Follows "Your code": "threw std::out_of_range (stoi)".
  std::string what() const;
  /// What went wrong, without the particulars, for a symptom. A whole program or test can crash for
  /// so many reasons that where it crashed is too little to name a mistake by.
  std::string kind() const;
};

/// A failed outcome that reads "Your code <what> in <where>."
Outcome outcome_of(const Fault& fault, std::string_view where);

/// For a wait that ended in a broken limit.
Fault limit_fault(Stop stop, const Allowance& allowance, Process& process);

/// For a process that died of a signal, from what it and the sanitizers last printed. The text is
/// the student's to forge, so it only ever words a failure, and never decides one.
Fault crash_fault(int signal, std::string_view errors, const Limits& limits);
/// The same cause, with the stack that the program's runtime gave, if no sanitizer printed one.
Fault crash_fault(Process& process, std::string_view errors, const Limits& limits);

/// Whether a sanitizer has reported in `errors`. A child's report does not end its parent.
bool holds_sanitizer_report(std::string_view errors);

/// Takes out AddressSanitizer's warnings about the allocations that it refused.
void remove_allocation_warnings(std::string& printed);

}  // namespace gradekit
