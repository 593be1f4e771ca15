#pragma once

#include <string>
#include <variant>

#include "harness/util/files.hpp"

namespace gradekit {

/// A file's bytes, or a folder's files.
using Export = std::variant<std::string, FileSet>;

/// Puts it at `<results>/export/<name>` in one step, and returns that path. What the last export
/// left there goes, unless someone has changed it since: then it is kept under another name.
fs::path write_own_export(const fs::path& results, const std::string& name, const Export& content);

/// Records that an export is made from this version of a sheet, and returns whether one was before.
/// A folder that cannot be written records nothing.
bool record_sheet_use(const fs::path& results, const std::string& version);

/// Puts it at `path` in one step. A folder must be new or empty.
void write_export(const fs::path& path, const Export& content);

}  // namespace gradekit
