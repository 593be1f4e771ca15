#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <string>

#include "harness/model/outcome.hpp"

namespace gradekit {

/// The addresses between which a hung program was seen to go round.
struct Loop {
  std::string program;
  std::uint64_t low = 0;
  std::uint64_t high = 0;

  auto operator<=>(const Loop&) const = default;  // NOLINT(modernize-use-nullptr)
};

/// Nothing if no sample lies in the program's own code.
std::optional<Loop> loop_of(const Activity& activity, const std::string& program);

}  // namespace gradekit
