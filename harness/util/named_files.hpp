#pragma once

// The files that a TOML file names. Each failure is thrown with the key's file and line.

#include <string>
#include <string_view>
#include <vector>

#include "gradekit/table.hpp"
#include "harness/util/files.hpp"

namespace gradekit {

/// The folder that paths start from.
struct BaseFolder {
  fs::path folder;  ///< Absolute, with no link in it
  fs::path shown;   ///< As the user wrote it, for messages

  /// As messages should name it.
  std::string show(const fs::path& path) const;
  /// Empty if the key is absent.
  fs::path existing_file(const Table& table, std::string_view key) const;
  fs::path existing_folder(const Table& table, std::string_view key) const;
  /// The files that the key's patterns match, each once. Every pattern must match something.
  std::vector<std::string> matches(const Table& table, std::string_view key) const;
};

/// The regular files that a pattern matches, sorted, by their path from `folder`. A folder stands
/// for all the files below it.
std::vector<std::string> matching_files(const fs::path& folder, const std::string& pattern);

/// Whether a path is relative and never goes up.
bool stays_inside(const std::string& path);

/// Whether it is made of letters, digits, '_', '-' and '.', and so is safe in a path or a command.
bool is_plain_name(const std::string& name);

/// A text file of any usual encoding, as UTF-8 with "\n" line ends.
std::string read_text(const fs::path& path);

}  // namespace gradekit
