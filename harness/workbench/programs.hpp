#pragma once

// For kinds of check that run one of the assignment's programs.

#include <string>

#include "harness/model/build.hpp"
#include "harness/workbench/assignment_file.hpp"

namespace gradekit {

/// Reads a check's `program`, for Workbench::program. It is empty if there is no `[[program]]`, and
/// may be left out if there is just one.
std::string read_program_key(const Table& entry, const AssignmentFile& file);

/// The outcome of a check whose program did not build, with the compiler's errors.
Outcome unbuilt_outcome(const std::string& id, const Build& build);

}  // namespace gradekit
