#pragma once

// What the text outside a source's functions tells, for a file that has no object to ask.

#include <string>

#include "harness/source/source_tree.hpp"
#include "harness/toolchain/diagnostics.hpp"

namespace gradekit {

/// With spaces between the braces of each function.
std::string without_function_bodies(std::string code);

/// Whether `source` plainly has code that runs although nothing calls it: a function marked as a
/// constructor or destructor, or a global variable that is set up by code in the `known` files.
bool runs_uncalled(const SourceTree& tree, const std::string& source, const FileFilter& known);

}  // namespace gradekit
