#pragma once

#include <vector>

#include "harness/checks/unit/test_file.hpp"
#include "harness/workbench/assignment_file.hpp"

namespace gradekit {

/// Reads each `[[googletest]]`, and gathers what its files include.
std::vector<TestFile> read_test_files(const AssignmentFile& assignment);

}  // namespace gradekit
