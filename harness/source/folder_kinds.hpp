#pragma once

// What the name of a student's folder or file says.

#include <set>
#include <string>

#include "harness/util/files.hpp"

namespace gradekit {

/// The folder that holds a file, or the one above if that is such as src/ or include/.
std::string project_folder(const std::string& path);

/// Those such as include/, which a student's own build would name with -I.
std::set<std::string> header_folders(const FileSet& files);

/// Whether a folder between `project` and the file says that it holds no part of the solution, as
/// tests/ and old_v2/ do.
bool is_put_aside(const std::string& path, const std::string& project);
/// The same if just one word of its name says so, as in lab3_old/ or old_maid/.
bool may_be_put_aside(const std::string& path, const std::string& project);
/// As list_old.c is, if list.c is among `files`.
bool is_named_as_old_version(const std::string& path, const FileSet& files);
/// Whether its folder or its name says that it is no part of the solution in `files`.
bool is_shelved(const std::string& path, const FileSet& files);

}  // namespace gradekit
