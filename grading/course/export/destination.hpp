#pragma once

#include <string>

#include "harness/util/files.hpp"

namespace gradekit {

/// Clears the way for a file or folder in `<results>/export`. What the last export left there is
/// removed, unless someone has changed it since: then it is kept under another name.
void clear_export(const fs::path& results, const std::string& name);

/// Notes what is there now as gradekit's own.
void seal_export(const fs::path& results, const std::string& name);

}  // namespace gradekit
