#pragma once

// Earlier versions that a student has put away. Their names do not tell that old/main.c has become
// Lab3.c, but their functions do.

#include <set>
#include <string>

#include "harness/util/files.hpp"

namespace gradekit {

/// The folder above a file that is named as old/ or backup_2/ are, and unlike old_maid/. Or empty.
std::string old_folder_of(const std::string& path);

/// The sources of `code` that lie in such a folder, and define a function that a file outside also
/// does. A folder that an #include or a path of `asked` names is in use, and has none.
std::set<std::string> old_versions(const FileSet& code, const std::set<std::string>& asked);

}  // namespace gradekit
