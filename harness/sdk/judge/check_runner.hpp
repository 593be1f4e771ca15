#pragma once

#include <vector>

#include "harness/sdk/judge/job.hpp"

namespace gradekit {

/// Call once, before the others.
void start_googletest(std::uint64_t seed);

std::vector<DefinedCheck> defined_checks();

/// Runs one TEST on a fresh process of the student's. Throws if the check itself is at fault.
Outcome run_check(const CheckRequest& request);

/// Runs one TEST with the reference in the student's place, and records what the reference is
/// asked.
RecordedCalls record_check(const CheckRequest& request);

}  // namespace gradekit
