#pragma once

// All that a student could get out of some files, and what of it cannot be searched.

#include <map>
#include <set>
#include <string>

#include "harness/util/files.hpp"

namespace gradekit {

struct Unpacked {
  /// With the members of archives, as "all.zip (src/main.c)", and compressed files opened.
  FileSet files;
  /// What may hold any files and cannot be opened, with what it is: "a repository's history".
  std::map<std::string, std::string> sealed;
  /// Files that are no text, such as a PDF or a picture. Only their bytes can be searched.
  std::set<std::string> opaque;
};

Unpacked unpack_all(const FileSet& files);

/// The text that HTML or XML shows, line for line.
std::string without_markup(std::string_view text);

}  // namespace gradekit
