#pragma once

// Reads the student's own part out of what the preprocessor and the compiler list.

#include <set>
#include <string>
#include <vector>

#include "harness/toolchain/diagnostics.hpp"

namespace gradekit {

/// The lines of `own` files, from Compiler::preprocess. An #include stands there with its macros
/// expanded, and only if it was obeyed.
std::vector<LineNote> read_preprocessed(const std::string& listing, const FileFilter& own);

struct Assembly {
  std::vector<LineNote> references;  ///< Each symbol that the code of a line refers to
  std::set<std::string> functions;   ///< Those that are defined in `own` files
  std::set<std::string> unplaced;    ///< What is defined with no line: variables and aliases
};

/// From Compiler::list_assembly.
Assembly read_assembly(const std::string& listing, const FileFilter& own);

}  // namespace gradekit
