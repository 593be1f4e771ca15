#pragma once

#include <compare>
#include <optional>

namespace gradekit {

enum class Sanitizers {
  address,  ///< With UBSan
  thread,
  none,
};

enum class Instrumentation {
  sanitized,  ///< As the assignment asks
  coverage,   ///< No sanitizers and no optimisation. It records the blocks of code that it reaches
  tolerant,   ///< Sanitized, but it goes on after a memory error, so that its answer can be seen
  plain,      ///< No sanitizers. The compiler fills unset variables, with the pattern or zero
  /// No sanitizers and no optimisation. Each call's frame is filled as it starts, with any filling.
  unoptimised,
  portable,   ///< Static and not sanitized, to run on other machines
  optimised,  ///< With nothing that checks or fills, so that all its work is the program's own
  traced,     ///< Sanitized and not optimised, and it records what it does: see compile/tracing.hpp
};

/// What memory holds before the program sets it. The value is its byte.
enum class Filling {
  pattern = 0xbe,  ///< Far below zero as a number. A compiler has a like byte of its own
  zero = 0,
  one = 1,  ///< g++ takes a bool to be 0 or 1, so with any other byte both `b` and `!b` hold
  positive = 0x55,  ///< Large as an integer and as a real number, and true
};

/// One way to build and run a submission. A check is run again in another variant to learn why it
/// failed, or whether it passed by accident.
struct Variant {
  Instrumentation instrumentation = Instrumentation::sanitized;
  Filling stack = Filling::pattern;  ///< To change these, it `chooses_fillings` or is traced
  Filling heap = Filling::pattern;
  int entropy = 0;  ///< Each value gives other results to std::random_device and srand(time(0))
  bool keeps_variables = false;  ///< No optimiser drops a variable after its last use
  /// Those that a check, a suite or a program asks for in place of the assignment's.
  std::optional<Sanitizers> sanitizers;

  bool is_tolerant() const { return instrumentation == Instrumentation::tolerant; }
  bool takes_sanitizers() const {
    return instrumentation == Instrumentation::sanitized || is_tolerant() ||
           instrumentation == Instrumentation::traced;
  }
  bool chooses_fillings() const {
    return instrumentation == Instrumentation::plain ||
           instrumentation == Instrumentation::unoptimised;
  }

  friend auto operator<=>(const Variant&, const Variant&) = default;
};

}  // namespace gradekit
