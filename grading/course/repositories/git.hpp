#pragma once

// Running the git program. No caller lets it read a repository's own settings or hooks.

#include <string>
#include <vector>

#include "harness/util/files.hpp"

namespace gradekit {

struct GitCall {
  /// The user's settings hold their credentials, which only a fetch needs. They may also define
  /// filters, which a repository's .gitattributes could name.
  enum class Settings { none, users };

  fs::path git_folder;
  std::vector<std::string> arguments;
  std::vector<std::string> environment = {};  ///< "NAME=value"
  Settings settings = Settings::none;
};

/// Returns its output. If it fails or takes too long, throws an Error with what it said.
std::string run_git(const GitCall& call);

/// Makes an empty `.git` folder. Its ids are SHA-1's, unless they are 64 digits long.
void make_git_folder(const fs::path& git_folder, std::size_t id_length = 40);
/// The settings of such a folder.
std::string plain_git_config(std::size_t id_length = 40);

/// Throws an Error if `git_folder` is or holds a link, or borrows from another repository.
void require_self_contained(const fs::path& git_folder);

/// A file of a `.git` folder. It is empty if absent, and an Error if it is a link or huge.
std::string read_git_file(const fs::path& file);

/// The commit that is checked out, or an empty string if there is none yet. It starts no process.
std::string head_commit(const fs::path& git_folder);

bool is_object_id(const std::string& text);
/// As people write it.
std::string short_id(const std::string& id);

}  // namespace gradekit
