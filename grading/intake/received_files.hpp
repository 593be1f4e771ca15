#pragma once

// The first step of intake: everything that a student sent, less junk, before any of it is chosen.

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "grading/intake/archive.hpp"
#include "harness/util/files.hpp"

namespace gradekit {

/// A folder with this file in it was written by `check --reproduce`, and is passed over.
inline constexpr const char* reproducer_marker = ".gradekit-reproducer";

struct SentFile {
  std::string path;  ///< Cleaned. What an archive held lies below the archive's own path
  /// Files on disk are read only when asked for. It throws a Refusal for a link or a huge file.
  std::function<std::string()> read;
  bool is_link = false;
};

/// The most that is read of a file of this name.
std::size_t size_limit_for(const std::string& path);
SentFile link_at(const std::string& path);
SentFile oversized_file_at(const std::string& path);
/// Follows no link, and waits on no pipe or device.
SentFile file_on_disk(const fs::path& file, const std::string& path);

/// Every method throws a Refusal once a limit is passed.
class ReceivedFiles {
public:
  void add(SentFile file);
  /// What is in `folder`, at `path`.
  void add_folder(const fs::path& folder, const std::string& path = "");
  void add_archive(ArchiveReader& reader, const std::string& path = "");
  /// A submission that is this one file: source code, or else an archive, whatever its name.
  void add_whole(const SentFile& file);
  /// Takes out the files for which `chosen` is true.
  std::vector<SentFile> take(const std::function<bool(const SentFile&)>& chosen);
  void note(std::string sentence) { m_notes.push_back(std::move(sentence)); }

  /// Sorted by path, and without what lies in CMake's build folders.
  const std::vector<SentFile>& files();
  /// Whether it is a student's working copy of a handout.
  bool is_handout() const { return m_is_handout; }
  std::vector<std::string> notes() const;

private:
  bool admits(const std::string& path, bool is_folder);
  void drop_build_folders();

  std::vector<SentFile> m_files;
  std::vector<std::string> m_litter;
  std::vector<std::string> m_links;
  std::vector<std::string> m_climbers;
  std::vector<std::string> m_notes;
  std::size_t m_entries = 0;
  std::uint64_t m_unpacked = 0;
  std::uint64_t m_scanned = 0;
  bool m_is_handout = false;
};

}  // namespace gradekit
