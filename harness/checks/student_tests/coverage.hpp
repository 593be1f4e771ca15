#pragma once

#include <cstdint>
#include <string>

#include "harness/checks/unit/test_program.hpp"

namespace gradekit {

/// A sentence or two on how many lines of a solution its tests reach, and which they do not. The
/// program is built for coverage. Empty if that cannot be measured.
std::string describe_coverage(const BuildEnvironment& environment, const TestProgram& program,
                              std::uint64_t seed);

}  // namespace gradekit
