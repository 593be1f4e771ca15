#pragma once

#include <string>

#include "harness/util/files.hpp"

namespace gradekit {

/// A small working assignment of this name.
FileSet starter_files(const std::string& name);

}  // namespace gradekit
