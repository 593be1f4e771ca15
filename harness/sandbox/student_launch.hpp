#pragma once

// How a built submission is started and bounded, whether it serves calls or runs its own main.

#include "harness/model/build.hpp"
#include "harness/model/limits.hpp"
#include "harness/sandbox/process.hpp"

namespace gradekit {

/// `chance` is what the program gets for std::random_device and srand(time(0)).
Launch student_launch(const Executable& executable, const Limits& limits, std::uint64_t chance = 0);

/// With `cpu_seconds` of CPU time, and wall time in proportion.
Allowance student_allowance(const Limits& limits, double cpu_seconds);

/// For a program that has ended by itself. Throws if the machine may have had a hand in how it did.
void require_sound_machine(const Launch& launch, Process& process, const Workspace& workspace);

}  // namespace gradekit
