#pragma once

#include <cstdint>
#include <optional>

#include "harness/sandbox/confinement.hpp"
#include "harness/sandbox/user.hpp"
#include "harness/util/files.hpp"

namespace gradekit {

/// The one folder that a confined process may write in, and the user id that it runs under.
/// All workspaces lie side by side in the janitor's folder.
class Workspace {
public:
  Workspace(const Confinement& confinement, const FileSet& files = {});

  const fs::path& path() const { return m_folder.path(); }
  std::optional<uid_t> user() const;

  /// The bytes in its files. No limit counts those that it holds at the start.
  std::uintmax_t size() const;

  /// Whether it holds more than this, or more files than any honest program makes.
  bool exceeds(std::uintmax_t bytes) const;

  /// Throws unless the disk has room for it to hold this much in all.
  void require_room(int megabytes) const;

  /// Its regular files. Links are never followed. Check `exceeds` first.
  FileSet files() const;
  std::optional<std::string> read(const std::string& name) const;

private:
  std::optional<BorrowedUser> m_user;  // Returned only after the folder is gone
  TempFolder m_folder;
  std::size_t m_given;  // Files that it held at the start
};

}  // namespace gradekit
