#pragma once

// Running a line of shell in a fresh, confined copy of a submission.

#include <optional>
#include <string>
#include <vector>

#include "harness/workbench/build_environment.hpp"

namespace gradekit {

struct ShellCommand {
  std::string line;
  std::string input;
  FileSet files;  ///< Laid over the submission, as the course's provided files are
  FolderSetup setup;
  /// The files that it is to make. A submission's own copies of them are left out.
  std::vector<std::string> products;
  double seconds = 0;  ///< Of CPU time in all. With 0, that of one compile and one check
  std::optional<Sanitizers> sanitizers;  ///< In place of the assignment's
  bool prints_results = false;           ///< What a program printed must then outlast its crash
};

struct CommandRun {
  ProgramRun run;                ///< Its files are the products
  std::optional<Outcome> limit;  ///< That the command as a whole broke
  /// Of a program that it built and ran: a crash, a hang or a sanitizer's finding, located.
  std::optional<Outcome> crash;
  /// Whether the assignment's sanitizers found that, where a plain build might have gone on.
  bool has_silent_error = false;
  std::vector<Diagnostic> errors;    ///< The compiler's, in the student's files
  std::vector<std::string> changed;  ///< The course's files that it replaced, wrote or removed
  std::vector<std::string> shared_libraries;  ///< The names of those that it made
  bool has_linked = false;                    ///< Whether a compiler made any program
};

/// `files` are the student's. Throws if the machine is at fault.
CommandRun run_command(const BuildEnvironment& environment, const FileSet& files,
                       const ShellCommand& command);

/// The end of what it printed, for a report. Empty if it printed nothing.
std::string end_of_output(const ProgramRun& run);

}  // namespace gradekit
