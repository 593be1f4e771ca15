#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "harness/outcome.hpp"

namespace gradekit {

/// How a call or a run went wrong, other than by a wrong answer.
struct Fault {
  CheckStatus status = CheckStatus::crashed;
  std::string what;  ///< Follows "Your code": "used more than 512 MB of memory"
  std::string details;
  std::vector<std::uint64_t> stack;
  bool missing = false;  ///< `what` is then a whole sentence
};

/// A failed outcome that reads "Your code <what> in <where>."
Outcome outcome_of(const Fault& fault, std::string_view where);

}  // namespace gradekit
