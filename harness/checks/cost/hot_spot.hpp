#pragma once

// From a profile to the student's own line.

#include "harness/checks/cost/profile.hpp"
#include "harness/model/build.hpp"
#include "harness/toolchain/binutils.hpp"

namespace gradekit {

/// `place`, and then the calls through which its function was most used.
CallStack calls_leading_to(CodePlace place, const Profile& profile);

/// A place on the student's line that spends most, with what the library spends for it.
std::optional<CodePlace> busiest_line(const Profile& profile, const Build& build,
                                      const Binutils& binutils);

}  // namespace gradekit
