#pragma once

// What the commands that take a whole class make of their arguments.

#include <optional>
#include <string>
#include <vector>

#include "grading/intake/download.hpp"

namespace gradekit {

/// The value of an option such as --jobs. An Error if it is 0 or absurd.
int count_from(const std::optional<std::uint64_t>& given, std::string_view option, int fallback);

/// Absolute, with no link and no final slash.
fs::path resolved(const std::string& path);

/// The download's entries. `out` may lie among the students' folders, but not within one.
std::vector<DownloadEntry> senders_in(const Download& download, const std::string& submissions,
                                      const std::string& out);

}  // namespace gradekit
