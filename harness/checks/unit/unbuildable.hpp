#pragma once

// A test that calls what a student never declared must not take the rest of its file with it.

#include <vector>

#include "harness/model/build.hpp"

namespace gradekit {

/// Empties each function of `suite` in which one of `errors` lies, and adds that error to `causes`.
/// A call of the function then reports its index there. False if an error lies in no function.
bool set_aside_unbuildable(TestSuite& suite, const std::vector<TracedError>& errors,
                           std::vector<Diagnostic>& causes);

}  // namespace gradekit
