#pragma once

#include <string>
#include <vector>

#include "harness/compile/compiler.hpp"
#include "harness/compile/symbols.hpp"
#include "harness/model/build.hpp"

namespace gradekit {

/// One file to compile, and what came of it.
struct Unit : Source {
  /// The build may go on without it, as for a student's scratch file or old copy.
  bool optional = false;
  ToolResult result;
  Symbols symbols;

  void compile(const Compiler& compiler) {
    result = compiler.compile(*this);
    symbols = read_symbols(result.product);
  }
};

/// Thrown within the builder when the submission is at fault, and returned as a Build.
struct BuildFailure {
  std::string message;
  std::vector<Diagnostic> diagnostics;
  std::vector<TracedError> test_errors;
};

}  // namespace gradekit
