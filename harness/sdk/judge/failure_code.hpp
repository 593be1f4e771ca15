#pragma once

// A failure as something that the student can run.

#include "harness/sdk/judge/failure.hpp"

namespace gradekit {

/// For Finding::call: statements to paste into a main, or a command line. When they are too many,
/// a comment says so and the last few follow.
std::string call_text(const Failure& failure);

/// For calls, it holds just a `main` in reproduce.cpp: the judge does not know what to include.
Reproducer reproducer_of(const Failure& failure);

}  // namespace gradekit
