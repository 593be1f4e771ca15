#pragma once

namespace gradekit {

/// Why a call or a run went wrong, other than by a wrong answer. sandbox/fault_text.cpp has the
/// words for each, and sandbox/advice.cpp the advice.
enum class FaultCause {
  none,

  // A limit.
  cpu_time,
  cpu_time_printing,
  wall_time,
  check_time,
  memory,
  stack,
  output,
  files,
  threads,
  processes,

  // Something is not there.
  no_main,
  not_built,
  undefined_function,
  unlinked_function,  ///< It is defined, but not where this program could use it

  // Memory.
  heap_bounds,
  local_bounds,
  global_bounds,
  use_after_free,
  use_after_scope,
  double_free,
  invalid_free,
  wrong_release_of_array,
  wrong_release_of_object,
  wrong_release_of_malloc,
  deleted_as_wrong_type,
  invalid_pointer,
  other_memory_error,
  leak,
  leak_at_exit,  ///< Found after a call of exit, when a local variable may still have held it
  file_left_open,

  // A precondition of the standard library.
  container_index,
  empty_container,
  empty_optional,
  other_precondition,

  // UndefinedBehaviorSanitizer's findings.
  missing_return,
  undefined_index,
  array_length,  ///< That of a variable-length array is not positive
  undefined_pointer,
  undefined_division,
  integer_overflow,
  invalid_value,
  other_undefined_behaviour,

  // ThreadSanitizer's findings.
  data_race,
  lock_order,
  unlock_not_held,
  double_lock,
  locked_mutex_destroyed,
  other_thread_error,

  // Other ends.
  exception,
  assertion,
  abort,
  division_by_zero,
  illegal_instruction,
  forbidden_call,
  signal,
  exit,
  malformed_reply,
  stray_reply,
};

inline bool is_leak(FaultCause cause) {
  return cause == FaultCause::leak || cause == FaultCause::leak_at_exit ||
         cause == FaultCause::file_left_open;
}

}  // namespace gradekit
