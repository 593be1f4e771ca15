#pragma once

// Holds the runs and the files of tests that were guessed against what the course's commands do.

#include <map>
#include <string>
#include <vector>

#include "grading/authoring/starter/observation.hpp"
#include "grading/authoring/starter/survey.hpp"

namespace gradekit {

/// The guesses, as far as the commands have corrected them.
struct Agreement {
  std::vector<FoundRun> runs;
  std::map<std::string, Standing> tests;  ///< By file
};

/// What a command does that no run or suite would.
struct Gaps {
  std::vector<std::string> actions;  ///< Such as "runs ./stats -x"
  bool loses_test = false;           ///< It was seen to judge something that no check has
  bool compares_programs = false;    ///< One's output with another's
  /// How it ends when what it judges without diff is wrong. Empty if it judges nothing so.
  std::string printed;
  int exit_code = 0;
};

/// `seen` is the observation of `line` with `files`. Runs the command up to twice more.
Gaps reconcile(const std::string& line, const FileSet& files, const Observation& seen,
               const Survey& survey, Agreement& agreement);

}  // namespace gradekit
