#pragma once

#include "harness/checks/io/io_runs.hpp"
#include "harness/sandbox/program_runner.hpp"

namespace gradekit {

/// What the reference produces for each expected file that is missing or that it disagrees with.
/// Throws an Error if the reference fails, or answers differently from run to run.
FileSet record_expected_files(const IoCheck& check, const ProgramRunner& reference,
                              const BaseFolder& home);

}  // namespace gradekit
