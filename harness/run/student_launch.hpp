#pragma once

// How a built submission is started and bounded, whether it serves calls or runs its own main.

#include "harness/build/build.hpp"
#include "harness/confine/process.hpp"
#include "harness/limits.hpp"
#include "harness/run/patience.hpp"

namespace gradekit {

Launch student_launch(const Executable& executable, const Limits& limits);

/// With `cpu_seconds` of CPU time, and wall time in proportion.
Allowance student_allowance(const Limits& limits, double cpu_seconds);

/// Tells `patience` what a wait that ended in this way has cost.
void record_stop(Patience& patience, const std::string& name, Stop stop, const Allowance& allowance,
                 const Process& process);

}  // namespace gradekit
