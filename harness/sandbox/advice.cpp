#include "harness/sandbox/advice.hpp"

#include "harness/util/text.hpp"

namespace gradekit {
namespace {

struct Advice {
  std::string_view sign;
  std::string_view text;
};

constexpr std::string_view on_indexes =
    "The indexes of n elements run from 0 to n - 1. Check the bounds of the loop (< and not <=), "
    "any i + 1 or i - 1, and the size that the array or container really has.";
constexpr std::string_view on_pointers =
    "A pointer on this line is null, was never set, or points to something that is gone. Check "
    "the empty case, the end of a list, and that every constructor sets every pointer.";
constexpr std::string_view on_division =
    "The right side of / or % is 0 here. Deal with that case, such as an empty input, first.";

// AddressSanitizer's own words tell more than ours.
constexpr Advice on_reports[] = {
    {"(operator new [] vs", "Memory from new[] must be freed with delete[], brackets included."},
    {"(operator new vs", "Memory from new must be freed with a plain delete."},
    {"(malloc vs", "Memory from malloc, calloc or strdup must be freed with free."},
    {"new-delete-type-mismatch",
     "A class whose objects are deleted through a pointer to their base needs a virtual destructor "
     "in that base."},
};

// The first that fits is taken.
constexpr Advice on_crashes[] = {
    {"threw std::bad_alloc", "A size is enormous or negative here. Check how it is worked out."},
    {"threw std::bad_array_new", "The size given to new[] is negative or enormous."},
    {"threw std::length_error", "A size is enormous or negative here. Check how it is worked out."},
    {"threw std::invalid_argument (sto", "The text given to this conversion is not a number."},
    {"threw std::out_of_range (sto", "The number in this text is too large for its type."},
    {"threw std::out_of_range (map::at", "The map does not hold this key. Test with count first."},
    {"threw std::out_of_range (vector::", on_indexes},
    {"threw std::out_of_range (basic_string::", on_indexes},
    {"threw std::out_of_range (array::", on_indexes},
    {"threw ", "Nothing caught this exception. Find out why it was thrown for this input."},
    {"failed assert", "This assertion of yours is false for this input."},
    {"outside the bounds", on_indexes},
    {"index outside", on_indexes},
    {"out of bounds", on_indexes},
    {"empty container", "Test empty() before front(), back(), top() or a pop."},
    {"empty std::optional", "Test has_value() before using the value."},
    {"after it was freed",
     "Something still points to memory that was freed. Read a node's next pointer before deleting "
     "it; a class that owns memory needs its own copy constructor and operator=; and a vector "
     "that grows moves its elements."},
    {"same memory twice",
     "Two pointers own the same memory. A class that deletes in its destructor needs its own copy "
     "constructor and operator=, which copy the data and not the pointer."},
    {"had not allocated", "Free only the very pointer that new or malloc returned."},
    {"after its life had ended",
     "A pointer or reference to a local variable is good only until that variable's closing "
     "brace."},
    {"null or invalid pointer", on_pointers},
    {"null pointer", on_pointers},
    {"divided by zero", on_division},
    {"division by zero", on_division},
    {"integer overflow",
     "The result does not fit its type. Check that each variable has a starting value, and use "
     "long long if the numbers really are that large."},
    {"not a valid value for type", "This variable was probably never given a value."},
    {"without returning a value",
     "Every path through this function must end in a return, also when no if or loop returns."},
    {"is a recursion endless",
     "Check that the recursion has a base case, and that every call gets closer to it. A very "
     "large local array does this too: use a vector."},
    {"MB of memory", "Check the size that is asked for here, and that any loop around it ends."},
    {"leaked memory",
     "What is allocated here is never freed. Each new needs a delete on every path, and a class "
     "that owns memory needs a destructor."},
    {"data race",
     "Two threads use this variable at the same time, and one of them changes it. Hold one mutex "
     "for every use of it, reads too, or make it std::atomic."},
    {"could deadlock", "Lock the mutexes in the same order everywhere, or with std::scoped_lock."},
};

}  // namespace

std::string advice_on_crash(std::string_view what, std::string_view report) {
  for (const auto& [sign, text] : on_reports) {
    if (contains(report, sign)) {
      return std::string(text);
    }
  }
  for (const auto& [sign, text] : on_crashes) {
    if (contains(what, sign)) {
      return std::string(text);
    }
  }
  return "";
}

}  // namespace gradekit
