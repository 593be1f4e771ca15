#pragma once

// Making a working folder ready, once its files are written.

#include "harness/sandbox/program_runner.hpp"

namespace gradekit {

/// Makes the folders, and makes the executables so.
void lay_out_folder(const Workspace& workspace, const FolderSetup& setup);

/// What it holds already, which no limit on files counts.
std::size_t size_of_files(const Workspace& workspace);

/// Runs the instructor's command there, confined. Throws if it fails.
void run_setup_command(const Confinement& confinement, const Workspace& workspace,
                       const std::string& command, const Limits& limits);

}  // namespace gradekit
