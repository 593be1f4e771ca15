#pragma once

// Making a working folder ready, once its files are written.

#include "harness/sandbox/program_runner.hpp"

namespace gradekit {

/// Makes the folders, and makes the executables so.
void lay_out_folder(const Workspace& workspace, const FolderSetup& setup);

/// Runs the instructor's command there, confined. Throws if it fails.
void run_setup_command(const Confinement& confinement, const Workspace& workspace,
                       const std::string& command, const Limits& limits);

}  // namespace gradekit
