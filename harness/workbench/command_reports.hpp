#pragma once

// What the programs that a command built have reported of their own ends.

#include <optional>

#include "harness/model/limits.hpp"
#include "harness/model/outcome.hpp"
#include "harness/toolchain/diagnostics.hpp"

namespace gradekit {

/// `reports` are named KIND.PROCESS, as the sanitizers and assets/command_runtime.cpp write them.
/// Of several ends it takes a silent error if there is one, and otherwise the first.
std::optional<Outcome> crash_in_reports(const FileSet& reports, const FileFilter& is_own,
                                        const Limits& limits);

/// Whether only a sanitizer would have stopped at it.
bool is_silent_error(const Outcome& crash);

}  // namespace gradekit
