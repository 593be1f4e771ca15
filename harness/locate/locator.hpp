#pragma once

#include <vector>

#include "harness/model/build.hpp"
#include "harness/toolchain/binutils.hpp"

namespace gradekit {

/// Gives each outcome that has a `stack` or an `activity` the student's function, file and line,
/// and the calls that led there. The line of a hang is that of its loop. Without
/// addr2line, outcomes stay as they are.
void locate_crashes(const Toolchain& toolchain, const Binutils& binutils, const Build& build,
                    std::vector<Outcome>& outcomes);

}  // namespace gradekit
