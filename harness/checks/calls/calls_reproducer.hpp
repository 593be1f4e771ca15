#pragma once

#include "harness/model/reproducer.hpp"
#include "harness/workbench/check_kind.hpp"

namespace gradekit {

/// Gives the `main` that a judge wrote the student's headers, and the files that it needs.
void complete_reproducer(Reproducer& reproducer, const Workbench& submission);

/// Runs a complete one, confined and with a channel. Nothing if it is empty or does not build.
std::optional<RepeatedRun> run_reproducer(const Reproducer& reproducer,
                                          const Workbench& submission);

}  // namespace gradekit
