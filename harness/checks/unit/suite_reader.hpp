#pragma once

#include <vector>

#include "harness/checks/unit/test_file.hpp"
#include "harness/workbench/assignment_file.hpp"
#include "harness/workbench/handout_writer.hpp"

namespace gradekit {

/// Reads each `[[googletest]]` and `[[suite]]`, and gathers what their files include.
std::vector<TestFile> read_test_files(const AssignmentFile& assignment);

/// Adds a `[[suite]]` for this file alone. `library` is the handout's folder with its framework.
void write_test_file(const TestFile& file, const std::string& library, HandoutWriter& handout);

}  // namespace gradekit
