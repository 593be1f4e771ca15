#pragma once

// Checks that run the student's program and compare what comes out.

#include <optional>
#include <string>
#include <vector>

#include "gradekit/program.hpp"
#include "harness/checks/io/comparison.hpp"
#include "harness/model/outcome.hpp"
#include "harness/util/files.hpp"

namespace gradekit {

class ProgramRunner;

/// One run of the program, and what it must produce. What is absent is not checked.
struct IoRun {
  static constexpr int any_code = -1;
  static constexpr int nonzero_code = -2;

  std::string name;
  Invocation invocation;
  std::optional<std::string> output;
  std::optional<std::string> errors;
  FileSet writes;
  int exit_code = 0;
  Comparison comparison;
};

bool accepts_exit_code(const IoRun& run, int code);

/// Does every run. The share is that of the runs that passed, and the finding is of the failed run
/// with the least input. `id` is the check's.
Outcome run_io_check(const std::string& id, const std::vector<IoRun>& runs,
                     const ProgramRunner& runner);

}  // namespace gradekit
