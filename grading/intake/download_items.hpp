#pragma once

// The top level of a class's download, alike for a folder and an archive.

#include <memory>
#include <string>
#include <vector>

#include "grading/intake/received_files.hpp"

namespace gradekit {

/// A file or a folder. It holds no contents, and any thread may read it.
struct DownloadItem {
  std::string name;  ///< Cleaned
  bool is_folder = false;
  fs::path on_disk;  ///< Empty within an archive
  /// Within an archive: the file itself, or all that is below the folder. A path that ends with
  /// '/' is a folder's.
  std::vector<SentFile> members;

  /// Only for a folder. Sorted by name.
  std::vector<DownloadItem> children() const;
  /// Only for a file.
  SentFile as_file(const std::string& path) const;
  /// Adds a folder's contents below `path`, or a file as `path`.
  void add_to(ReceivedFiles& received, const std::string& path) const;
};

/// A folder, or an archive as one. An archive's contents wait in a nameless temporary file, so they
/// take no memory, no submission can open them, and a killed run leaves nothing behind. Members
/// whose paths climb out are added to `ignored`. One that cannot be unpacked is an Error, since no
/// student made this archive.
DownloadItem open_download(const fs::path& path, std::string_view encoding,
                           std::vector<std::string>& ignored);

}  // namespace gradekit
