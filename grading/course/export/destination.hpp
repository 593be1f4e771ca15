#pragma once

#include <string>
#include <variant>
#include <vector>

#include "harness/util/files.hpp"

namespace gradekit {

/// A file's bytes, or a folder's files.
using Export = std::variant<std::string, FileSet>;

/// What an export writes, and what is said about it.
struct Product {
  std::string name;  ///< Within DIR/export
  Export content;
  std::string what;  ///< "3 grades to the column 'Lab' of", which the path follows
  std::vector<std::string> remarks;
};

/// Puts it at `path` in one step. What was there goes, unless someone has changed it since the file
/// `seal` was written: then it is kept under another name.
void replace_keeping_edits(const fs::path& path, const fs::path& seal, const Export& content);

/// Records that an export is made from this version of a sheet, and returns whether one was before.
/// A folder that cannot be written records nothing.
bool record_sheet_use(const fs::path& results, const std::string& version);

/// Puts it at `path` in one step. A folder must be new or empty.
void write_export(const fs::path& path, const Export& content);

}  // namespace gradekit
