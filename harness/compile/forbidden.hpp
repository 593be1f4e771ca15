#pragma once

// What an assignment forbids, decided from what the compiler resolved and never from spelling.

#include <vector>

#include "harness/compile/unit.hpp"
#include "harness/toolchain/diagnostics.hpp"

namespace gradekit {

/// The lines of `own` files that include one of the headers or use one of the symbols, as compiled
/// into `units`. What the student defines under such a name does not count, nor does what the
/// library or the compiler calls on their behalf. A class's name covers its members.
std::vector<ForbiddenUse> find_forbidden(const Compiler& compiler, const Units& units,
                                         const FileFilter& own, const Forbidden& forbidden);

}  // namespace gradekit
