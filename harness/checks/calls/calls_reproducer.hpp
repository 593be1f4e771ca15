#pragma once

#include "harness/model/reproducer.hpp"
#include "harness/workbench/workbench.hpp"

namespace gradekit {

/// Gives the `main` that a judge wrote the student's headers, and the files that it needs.
void complete_reproducer(Reproducer& reproducer, const Workbench& submission);

}  // namespace gradekit
