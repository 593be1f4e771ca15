#pragma once

#include <map>
#include <string>
#include <vector>

namespace gradekit {

struct Invocation {
  std::vector<std::string> args;
  std::string input;
  std::map<std::string, std::string> files;  ///< Put in the program's working folder, by name
};

struct ProgramRun {
  int exit_code = 0;
  std::string output;
  std::string errors;
  std::map<std::string, std::string> files;  ///< What the working folder held at the end
};

/// Runs the student's whole program. A crash, a broken limit or a missing main fails the check;
/// an exit code does not. Any later failure in the trial shows the arguments and the input.
ProgramRun run_program(const Invocation& invocation);

}  // namespace gradekit
