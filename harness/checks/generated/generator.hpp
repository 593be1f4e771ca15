#pragma once

#include "harness/checks/generated/draw.hpp"

namespace gradekit {

/// The input of one trial of a check, the same on every machine. The first trial takes the low end
/// of every range and the second the high end. The rest are random, and lean to ties, zeros and
/// ends.
Fields generate_input(const Description& description, std::uint64_t seed, const std::string& id,
                      int trial);

}  // namespace gradekit
