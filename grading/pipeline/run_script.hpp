#pragma once

#include "harness/model/outcome.hpp"
#include "harness/workbench/workbench.hpp"

namespace gradekit {

/// The files of the failure's reproducer, with `run.sh` and any of the course's files that are not
/// among the student's. Those lie in `yours`.
FileSet with_script(const Outcome& failure, const Workbench& submission, const fs::path& yours);

}  // namespace gradekit
