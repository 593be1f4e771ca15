#pragma once

// How a built submission is started and bounded, whether it serves calls or runs its own main.

#include "harness/build/build.hpp"
#include "harness/confine/process.hpp"
#include "harness/limits.hpp"

namespace gradekit {

Launch student_launch(const Executable& executable, const Limits& limits);

/// With `cpu_seconds` of CPU time, and wall time in proportion.
Allowance student_allowance(const Limits& limits, double cpu_seconds);

/// What a stop cost in waiting, if it was a hang; else 0.
double hang_seconds(Stop stop, const Allowance& allowance);

}  // namespace gradekit
