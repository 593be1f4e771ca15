#pragma once

#include <string>

#include "harness/util/files.hpp"

namespace gradekit {

enum class Emptying {
  returns,  ///< Zero, or an empty value. That does not compile with every type
  aborts,
};

/// With every function ending at once. Their code stays, so that no warning about unused names
/// stops a strict build.
FileSet emptied(FileSet solution, Emptying way);

}  // namespace gradekit
