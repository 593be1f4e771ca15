#pragma once

// Earlier versions that a student has put away. Their names do not tell that old/main.c has become
// Lab3.c, but their functions do.

#include <set>
#include <string>

#include "harness/util/files.hpp"

namespace gradekit {

/// The folder above a file that is named as old/ or backup_2/ are, and unlike old_maid/. Or empty.
std::string old_folder_of(const std::string& path);

/// The files of `code` in such a folder: all if it says "old", or else the sources that define a
/// function which a file outside does too. A folder that an #include or a path of `asked` names is
/// in use, and has none.
std::set<std::string> old_versions(const FileSet& code, const std::set<std::string>& asked);

/// Whether a folder between `project` and the file says that it holds no part of the solution. That
/// only decides between two files of one name.
bool is_set_aside(const std::string& path, const std::string& project);

bool share_a_function(const std::string& left, const std::string& right);

}  // namespace gradekit
