#pragma once

// Files, with every failure thrown as an Error that names the path and the cause.

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace gradekit {

namespace fs = std::filesystem;

/// Contents by relative path, with '/' between folders.
using FileSet = std::map<std::string, std::string>;

std::vector<std::string> names_of(const FileSet& files);

std::string read_file(const fs::path& path);
/// Nothing if it cannot be read, for any reason.
std::optional<std::string> try_read_file(const fs::path& path);
/// Every regular file below a folder that is trusted, less `.git` and CMake build folders.
FileSet read_folder(const fs::path& folder);
/// Its own entries, or none if it cannot be read.
std::vector<fs::path> listing(const fs::path& folder);

/// These make the folders that they need.
void write_file(const fs::path& path, std::string_view bytes);
void write_folder(const fs::path& folder, const FileSet& files);
/// Whether a file must be whole after a power cut, which takes a wait for the disk.
enum class Durability { lasting, disposable };
/// A reader sees the old content or the new, never a part. With a full disk the old one stays.
void write_file_atomically(const fs::path& path, std::string_view bytes,
                           Durability durability = Durability::lasting);
void make_folders(const fs::path& folder);
void make_executable(const fs::path& path);

/// Removes all it can, whatever the permissions within, and follows no link.
void remove_tree(const fs::path& path) noexcept;

/// Whether `path` is `folder` or lies below it, going by the names alone.
bool is_within(const fs::path& path, const fs::path& folder);

/// A new folder that only its owner can enter, removed with this object.
class TempFolder {
public:
  explicit TempFolder(const fs::path& parent = fs::temp_directory_path());
  TempFolder(const TempFolder&) = delete;
  TempFolder& operator=(const TempFolder&) = delete;
  ~TempFolder() { remove_tree(m_path); }

  const fs::path& path() const { return m_path; }

private:
  fs::path m_path;
};

}  // namespace gradekit
