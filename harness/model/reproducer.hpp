#pragma once

#include <map>
#include <string>
#include <vector>

#include "harness/model/variant.hpp"

namespace gradekit {

/// One failure as plain code or input, which `check --reproduce` writes out with a script. A kind
/// of check fills it in when RunContext::reproduce is set. It is empty if `files` is.
struct Reproducer {
  /// By path in the reproducer's folder. `input.txt` is the standard input, and the program starts
  /// among copies of those below `data/`.
  std::map<std::string, std::string> files;
  /// Those of them to compile with the student's files. Their main replaces the student's.
  std::vector<std::string> sources;
  std::vector<std::string> flags;  ///< For compiling and linking them. "-Iname" is in that folder
  std::string program;             ///< Which [[program]] of the student's, if there are several
  std::vector<std::string> arguments;
  /// Bash whose last command succeeds once the fault is mended. It runs in the program's working
  /// folder after a run that did not crash, with the exit code in $status, the files $output and
  /// $errors, and the reproducer's folder in $here. If empty, the exit code must be 0.
  std::string verdict;
  bool makes_calls = false;  ///< It then has the time of a call, and not that of a program
  Variant variant;           ///< In which it fails
};

}  // namespace gradekit
