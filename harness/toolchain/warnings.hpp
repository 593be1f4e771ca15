#pragma once

// The few warnings that nearly always point at a mistake. They come with the one compile.

#include <string>
#include <vector>

#include "harness/toolchain/diagnostics.hpp"

namespace gradekit {

std::vector<std::string> warning_flags(bool is_clang, bool is_c);

/// Adds what `log` says of `own` files to the build's `warnings` and `maybe_unset`, each once and
/// in the order of files and lines. A warning ends with its option, as in "[-Wparentheses]".
/// A C function that may give no result is among `maybe_unset`, with no name.
void add_warnings(Build& build, const std::string& log, const FileFilter& own);

}  // namespace gradekit
