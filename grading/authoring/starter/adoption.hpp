#pragma once

#include <string>
#include <vector>

#include "harness/util/files.hpp"

namespace gradekit {

struct Adoption {
  std::vector<std::string> notes;  ///< What was found, chosen and left out
  std::string trouble;  ///< Why the assignment cannot grade as it stands. Empty if it can
};

/// Writes an assignment to `folder` from the solution and the tests in `course`, and tries it with
/// the solution and with an emptied one. Whatever comes of that, it leaves a draft. It throws an
/// Error, having written nothing, only if `course` has no C or C++ file.
Adoption adopt_course(const fs::path& course, const fs::path& folder);

}  // namespace gradekit
