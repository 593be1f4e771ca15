// The words for each cause of a fault. They are part of stored symptoms, so changing those before
// the brackets makes an assignment's known mistakes need signing again, unless `kind` keeps them.

#include <fmt/core.h>

#include "harness/sandbox/advice.hpp"
#include "harness/sandbox/fault.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

struct Wording {
  const char* headline;         // With {0} for the figure, and {1} for the subject
  const char* remark = "";      // In brackets after it, unless there is a quotation
  const char* kind = headline;  // What stands for it in a symptom
};

// A table, with a row for each cause.
// NOLINTNEXTLINE(readability-function-size)
Wording wording_of(FaultCause cause) {
  using enum FaultCause;
  switch (cause) {
    case cpu_time:
      return {"used more than {0} s of CPU time", "is a loop endless?"};
    case cpu_time_printing:
      return {"used more than {0} s of CPU time", "an endless loop that prints?"};
    case wall_time:
      return {"slept or waited for more than {0} s of wall time"};
    case check_time:
      return {"took more than {0} s over all the calls of this check, and was stopped"};
    case memory:
      return {"used more than {0} MB of memory"};
    case stack:
      return {"overflowed its {0} MB stack", "is a recursion endless?"};
    case output:
      return {"printed more than {0} MB of output", "an endless loop that prints?"};
    case files:
      return {"wrote more than {0} MB of files, or too many files,"};
    case threads:
      return {"started more than {0} threads or processes"};
    case processes:
      return {"started more than {0} processes at one time"};
    case no_main:
      return {"There is no program to run: no file defines main."};
    case not_built:
      return {"The program does not build."};
    case undefined_function:
      return {"{1} is declared but never defined."};
    case unlinked_function:
      return {"{1}"};
    case heap_bounds:
      return {"went outside the bounds of allocated memory"};
    case local_bounds:
      return {"went outside the bounds of a local variable", "",
              "went outside the bounds of a local array"};
    case global_bounds:
      return {"went outside the bounds of a global variable", "",
              "went outside the bounds of a global array"};
    case use_after_free:
      return {"used memory after it was freed"};
    case use_after_scope:
      return {"used a local variable after its life had ended"};
    case double_free:
      return {"freed the same memory twice"};
    case invalid_free:
      return {"freed memory that it had not allocated"};
    case wrong_release_of_array:
    case wrong_release_of_object:
    case wrong_release_of_malloc:
      return {"mixed up delete, delete[] and free"};
    case deleted_as_wrong_type:
      return {"deleted an object as the wrong type", "is its destructor virtual?"};
    case invalid_pointer:
      return {"used a null or invalid pointer", "segmentation fault"};
    case other_memory_error:
      return {"made a memory error"};
    case leak:
    case leak_at_exit:
      return {"leaked memory"};
    case file_left_open:
      return {"left a file open"};
    case container_index:
      return {"used an index outside a container"};
    case empty_container:
      return {"took an element from an empty container"};
    case empty_optional:
      return {"used the value of an empty std::optional"};
    case other_precondition:
      return {"broke a precondition of the standard library"};
    case missing_return:
      return {"reached the end of a function without returning a value"};
    case undefined_index:
    case array_length:
    case undefined_pointer:
    case undefined_division:
    case integer_overflow:
    case invalid_value:
    case other_undefined_behaviour:
      return {"has undefined behaviour"};
    case data_race:
      return {"has a data race"};
    case lock_order:
      return {"could deadlock", "it locks mutexes in different orders"};
    case unlock_not_held:
      return {"unlocked a mutex that it did not hold"};
    case double_lock:
      return {"locked a mutex that it already held"};
    case locked_mutex_destroyed:
      return {"destroyed a mutex that was locked"};
    case other_thread_error:
      return {"made an error with threads"};
    case exception:
      return {"threw {1}"};
    case assertion:
      return {"failed assert({1})"};
    case division_by_zero:
      return {"divided by zero"};
    case illegal_instruction:
      return {"ran an illegal instruction"};
    case forbidden_call:
      return {"made a forbidden system call"};
    case signal:
      return {"was ended by a signal"};
    case exit:
      return {"ended the program with exit({0}) instead of returning"};
    case malformed_reply:
      return {"returned an enormous value, or wrote to the grader's channel,"};
    case stray_reply:
      return {"wrote to the grader's channel"};
    case abort:
    case none:
      break;
  }
  return {"aborted"};
}

std::string filled_in(const char* words, const Fault& fault) {
  return fmt::format(fmt::runtime(words), format_points(fault.figure), fault.subject);
}

}  // namespace

std::string Fault::what() const {
  const std::string remark = quotation.empty() ? wording_of(cause).remark : quotation;
  return filled_in(wording_of(cause).headline, *this) +
         (remark.empty() || is_missing() ? "" : " (" + remark + ')');
}

std::string Fault::kind() const {
  return status() == CheckStatus::timed_out ? "" : filled_in(wording_of(cause).kind, *this);
}

Outcome outcome_of(const Fault& fault, std::string_view where) {
  Outcome outcome;
  outcome.status = fault.status();
  outcome.cause = fault.cause;
  outcome.missing = fault.is_missing();
  outcome.stack = fault.stack;
  outcome.allocation = fault.allocation;
  outcome.activity = fault.activity;
  outcome.memory_error = fault.memory_error;
  outcome.finding.details = fault.details;
  outcome.finding.advice = advice_on_fault(fault);
  std::string& message = outcome.finding.message = fault.what();
  if (!outcome.missing) {
    message = "Your code " + message + " in ";
    outcome.place = {message.size(), where.size()};
    message.append(where) += '.';
  }
  // The wording of a crash depends on how the code is written. Its place, and the type of an
  // exception, tell of the mistake.
  outcome.symptom = fmt::format("{} in {}{}", static_cast<int>(outcome.status), where,
                                fault.cause == FaultCause::exception ? fault.kind() : "");
  return outcome;
}

}  // namespace gradekit
