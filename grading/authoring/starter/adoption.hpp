#pragma once

#include <string>
#include <vector>

#include "harness/util/files.hpp"

namespace gradekit {

struct Adoption {
  std::vector<std::string> notes;  ///< What was found, chosen and left out
  std::string trouble;             ///< Why the solution does not earn full marks. Empty if it does
};

/// Writes an assignment to `folder` from the solution and the tests in `course`, and tries it.
/// Throws an Error, having written nothing, if there is no solution or nothing to check it with.
Adoption adopt_course(const fs::path& course, const fs::path& folder);

}  // namespace gradekit
