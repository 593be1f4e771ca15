#pragma once

// What a course's own test command does with the solution: what it compiles, runs and compares.

#include <string>
#include <vector>

#include "grading/authoring/starter/course_folder.hpp"

namespace gradekit {

/// A call of a tool, or of a program that the command built.
struct SeenCall {
  int number = 0;      ///< Its place among all calls
  std::string folder;  ///< In which it started. Empty for the top
  std::string name;
  std::vector<std::string> arguments;

  std::string line() const;
  /// An argument as a path from the top.
  std::string path_of(const std::string& argument) const;
};

struct SeenRun : SeenCall {
  std::vector<std::string> sources;  ///< Of the program
  std::string input;
  std::string output;
  std::string errors;
  int exit_code = 0;
};

/// A call of diff or cmp. While a command is observed, they find no difference.
struct SeenComparison : SeenCall {
  std::vector<std::string> options;
  std::vector<std::pair<std::string, std::string>> sides;  ///< Each file's path and bytes
};

struct Observation {
  std::vector<std::string> build_lines;  ///< For read_build_steps
  std::vector<SeenRun> runs;
  std::vector<SeenComparison> comparisons;
  std::vector<SeenCall> searches;  ///< Of grep and the like, in code
  std::string printed;
  int exit_code = 0;
};

/// Runs `line` confined, in a copy of `files`. Each of `mocks` takes the place of the run with its
/// number and name: it prints and ends as given, and does nothing else. The result is empty if the
/// command breaks a limit.
Observation observe(const std::string& line, const FileSet& files,
                    const std::vector<SeenRun>& mocks = {});

/// Whether two observations printed the same, but for times, and ended alike.
bool ends_alike(const Observation& one, const Observation& other);

}  // namespace gradekit
