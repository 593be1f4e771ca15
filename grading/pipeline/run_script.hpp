#pragma once

#include "harness/model/outcome.hpp"
#include "harness/workbench/workbench.hpp"

namespace gradekit {

/// The files of the failure's reproducer, with `run.sh` and any of the course's files that are not
/// among the student's. Those lie in `yours`, and `build` says which of them to compile.
FileSet with_script(const Outcome& failure, const Workbench& submission, const Build& build,
                    const fs::path& yours);

}  // namespace gradekit
