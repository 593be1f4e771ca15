#include "harness/sandbox/advice.hpp"

namespace gradekit {
namespace {

constexpr const char* on_indexes =
    "The indexes of n elements run from 0 to n - 1. Check the bounds of the loop (< and not <=), "
    "any i + 1 or i - 1, and the size that the array or container really has.";
constexpr const char* on_sizes = "A size is enormous or negative here. Check how it is worked out.";

struct ExceptionAdvice {
  std::string_view type;
  std::string_view start_of_what;
  const char* text;
};

constexpr ExceptionAdvice on_exceptions[] = {
    {"std::bad_alloc", "", on_sizes},
    {"std::length_error", "", on_sizes},
    {"std::bad_array_new_length", "", "The size given to new[] is negative or enormous."},
    {"std::invalid_argument", "sto", "The text given to this conversion is not a number."},
    {"std::out_of_range", "sto", "The number in this text is too large for its type."},
    {"std::out_of_range", "map::at", "The map does not hold this key. Test with count first."},
    {"std::out_of_range", "vector::", on_indexes},
    {"std::out_of_range", "basic_string::", on_indexes},
    {"std::out_of_range", "array::", on_indexes},
};

const char* advice_on_exception(const Fault& fault) {
  for (const auto& [type, start_of_what, text] : on_exceptions) {
    if (fault.subject == type && fault.quotation.starts_with(start_of_what)) {
      return text;
    }
  }
  return "Nothing caught this exception. Find out why it was thrown for this input.";
}

// Null where the advice for C++ serves C too.
const char* advice_for_c(FaultCause cause) {
  using enum FaultCause;
  switch (cause) {
    case use_after_free:
      return "Something still points to memory that was freed. Read a node's next pointer before "
             "freeing it, and after realloc use only the pointer that it returns.";
    case double_free:
      return "This was already freed or closed, through this pointer or a copy of it. Look for a "
             "second free or fclose, or one in a loop. Copying a struct copies its pointers, and "
             "not what they point to.";
    case invalid_free:
      return "Free only the very pointer that malloc, calloc or realloc returned.";
    case use_after_scope:
      return "A pointer to a local variable is good only until that variable's closing brace.";
    case invalid_pointer:
    case undefined_pointer:
      return "A pointer on this line is null, was never set, or points to something that is gone. "
             "Check the empty case, the end of a list, and what malloc or fopen returned.";
    case stack:
      return "Check that the recursion has a base case, and that every call gets closer to it. A "
             "very large local array does this too: use malloc.";
    case leak:
    case leak_at_exit:
      return "What is allocated here is never freed. Each malloc, calloc or strdup needs a free on "
             "every path, before the last pointer to it is lost.";
    case data_race:
      return "Two threads use this variable at the same time, and one of them changes it. Hold one "
             "mutex for every use of it, reads too, or make it _Atomic.";
    case lock_order:
      return "Lock the mutexes in the same order everywhere.";
    default:
      return nullptr;
  }
}

}  // namespace

// A table, with a row for each cause.
// NOLINTNEXTLINE(readability-function-size)
std::string advice_on_fault(const Fault& fault) {
  using enum FaultCause;
  // The sanitizer tells only that one byte is lacking, as it is for an int in malloc(3).
  if (fault.lacks_terminator) {
    return std::string(
               "If this is a string, it needs one byte more than it has characters, for its final "
               "zero.") +
           (fault.cause == heap_bounds ? " If not, look for a missing sizeof: malloc counts bytes, "
                                         "so n ints need n * sizeof(int)."
                                       : "");
  }
  if (const char* text = advice_for_c(fault.cause); fault.is_c && text != nullptr) {
    return text;
  }
  switch (fault.cause) {
    case cpu_time:
    case cpu_time_printing:
      return "Either a loop or a recursion never ends, or it does far more work than needed.";
    case wall_time:
      return "It was waiting here for something that did not come in time: the end of a sleep, "
             "input, a lock, a thread or a child. A pipe ends only once every process has closed "
             "its writing end.";
    case check_time:
      return "Every call ended, but together they are far too slow. Look for work that is done "
             "again and again, and for something that grows from call to call.";
    case memory:
      return "Check the size that is asked for here, and that any loop around it ends.";
    case stack:
      return "Check that the recursion has a base case, and that every call gets closer to it. A "
             "very large local array does this too: use a vector.";
    case output:
      return "A loop or a recursion goes on printing. Check what should end it.";
    case processes:
      return "A child goes on from fork as its parent does, so it must end with exit or exec, also "
             "when exec fails.";
    case unlinked_function:
      return fault.quotation;
    // An index, a size, a format or a string may be the cause. Only a traced run tells which.
    case heap_bounds:
    case local_bounds:
    case global_bounds:
      return "Compare each index, size and length that is used here with the room that there is.";
    case container_index:
    case undefined_index:
      return on_indexes;
    case array_length:
      return "An array gets its size when its declaration runs, and the size is not above 0 then. "
             "Declare it after the size is known.";
    case use_after_free:
      return "Something still points to memory that was freed. Read a node's next pointer before "
             "deleting it; a class that owns memory needs its own copy constructor and operator=; "
             "and a vector that grows moves its elements.";
    case use_after_scope:
      return "A pointer or reference to a local variable is good only until that variable's "
             "closing brace.";
    case double_free:
      return "This was already freed, through this pointer or a copy of it. A class that deletes "
             "in its destructor needs its own copy constructor and operator=, which copy the data "
             "and not the pointer.";
    case invalid_free:
      return "Free only the very pointer that new or malloc returned.";
    case wrong_release_of_array:
      return "Memory from new[] must be freed with delete[], brackets included.";
    case wrong_release_of_object:
      return "Memory from new must be freed with a plain delete.";
    case wrong_release_of_malloc:
      return "Memory from malloc, calloc or strdup must be freed with free.";
    case deleted_as_wrong_type:
      return "A class whose objects are deleted through a pointer to their base needs a virtual "
             "destructor in that base.";
    case invalid_pointer:
    case undefined_pointer:
      return "A pointer on this line is null, was never set, or points to something that is gone. "
             "Check the empty case, the end of a list, and that every constructor sets every "
             "pointer. An iterator is no good once its element is erased: write it = m.erase(it).";
    case leak:
    case leak_at_exit:
      return "What is allocated here is never freed. Each new needs a delete on every path, each "
             "malloc a free, and a class that owns memory needs a destructor. Objects that hold a "
             "shared_ptr to each other are never freed: make one a weak_ptr.";
    case file_left_open:
      return "Each fopen needs an fclose, and each open a close, on every path to the end.";
    case empty_container:
      return "Test empty() before front(), back(), top() or a pop.";
    case empty_optional:
      return "Test has_value() before using the value.";
    case missing_return:
      return "Every path through this function must end in a return, also when no if or loop "
             "returns.";
    case division_by_zero:
    case undefined_division:
      return "The right side of / or % is 0 here. Deal with that case, such as an empty input, "
             "first.";
    case integer_overflow:
      return "The result does not fit its type. Check that each variable has a starting value, and "
             "use long long if the numbers really are that large.";
    case invalid_value:
      return "This variable was probably never given a value.";
    case data_race:
      return "Two threads use this variable at the same time, and one of them changes it. Hold one "
             "mutex for every use of it, reads too, or make it std::atomic.";
    case lock_order:
      return "Lock the mutexes in the same order everywhere, or with std::scoped_lock.";
    case exception:
      return advice_on_exception(fault);
    case assertion:
      return "This assertion of yours is false for this input.";
    default:
      return "";
  }
}

}  // namespace gradekit
