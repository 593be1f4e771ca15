#pragma once

// The one scanner of #include lines. It runs no preprocessor, so it also finds those under #if 0.

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "harness/util/files.hpp"

namespace gradekit {

struct IncludeLine {
  std::size_t offset = 0;  ///< Of the name within the text
  std::string name;
  bool angled = false;
};

/// Reads what follows `#include`. Nothing unless that is a name in quotes or angle brackets.
std::optional<IncludeLine> read_include_target(std::string_view text);

/// All that are not in a comment or a raw string.
std::vector<IncludeLine> find_include_lines(std::string_view text);
std::vector<std::string> included_names(std::string_view text);

/// `change` may give each line another name, or the other kind of quotes.
std::string rewrite_includes(std::string_view text,
                             const std::function<void(IncludeLine&)>& change);

/// Adds what `files` include, directly or not, from beside the including file or from one of the
/// `search` folders. All paths are from `folder`, and none that leaves it is followed.
void add_included_files(FileSet& files, const fs::path& folder,
                        const std::vector<std::string>& search);

}  // namespace gradekit
