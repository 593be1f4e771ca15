#pragma once

// How a built submission is started and bounded, whether it serves calls or runs its own main.

#include "harness/model/build.hpp"
#include "harness/model/limits.hpp"
#include "harness/sandbox/process.hpp"
#include "harness/sandbox/timeout_budget.hpp"

namespace gradekit {

Launch student_launch(const Executable& executable, const Limits& limits);

/// With `cpu_seconds` of CPU time, and wall time in proportion.
Allowance student_allowance(const Limits& limits, double cpu_seconds);

/// Tells `timeouts` what a wait that ended in this way has cost.
void record_stop(TimeoutBudget& timeouts, const std::string& name, Stop stop,
                 const Allowance& allowance, const Process& process);

}  // namespace gradekit
