#pragma once

#include <string>

#include "harness/workbench/workbench.hpp"

namespace gradekit {

/// A line for a shell, in the student's folder, that makes the program which a report's command
/// runs. `program` is as Workbench::program takes it. After a crash it asks for the sanitizers.
std::string build_command(const Workbench& submission, const std::string& program,
                          const Outcome& failure);

}  // namespace gradekit
