#pragma once

// Archives, through libarchive. Nothing is ever unpacked to a path that an archive names.

#include <cstdint>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <string_view>

#include "harness/util/files.hpp"

struct archive;

namespace gradekit {

struct ArchiveMember {
  std::string path;  ///< As the archive has it, so not to be trusted
  std::uint64_t size = 0;
  enum class Type { file, folder, link_or_device } type = Type::file;
};

/// Reads zip, 7z, rar, and tar with any common compression. Damage is thrown as a Refusal that
/// calls the archive `name`. A zip's names that are not UTF-8 are in the DOS code page that goes
/// with `encoding`, an encoding of text such as "windows-1251". By default that is Western
/// Europe's.
class ArchiveReader {
public:
  /// The bytes must outlive the reader.
  ArchiveReader(std::string_view bytes, std::string name);
  explicit ArchiveReader(const fs::path& file, std::string_view encoding = "");

  std::optional<ArchiveMember> next();
  /// The present member, or nothing if it turns out longer than `limit`.
  std::optional<std::string> read(std::size_t limit);
  /// Whether skipping a member costs nothing. Other formats must unpack it.
  bool skips_freely() const;

private:
  void start(std::string_view head);
  std::string name_in_last_header() const;
  [[noreturn]] void refuse() const;

  std::unique_ptr<archive, int (*)(archive*)> m_archive;
  std::string m_name;
  std::string m_head;
  std::string m_code_page;
  std::optional<std::string_view> m_bytes;  ///< Nothing if m_name is a file to read
};

/// The same files always give the same bytes.
std::string make_zip(const FileSet& files, const std::set<std::string>& executables = {});

}  // namespace gradekit
