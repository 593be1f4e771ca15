#pragma once

#include "harness/checks/io/io_check.hpp"

namespace gradekit {

/// A run that failed with this result, as its input, its expected files and a comparison.
Reproducer reproducer_of(const IoRun& run, const IoRules& rules, const RunResult& result);

}  // namespace gradekit
