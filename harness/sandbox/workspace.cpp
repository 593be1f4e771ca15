#include "harness/sandbox/workspace.hpp"

#include <sys/stat.h>
#include <sys/statvfs.h>

#include <cerrno>

#include "harness/sandbox/janitor.hpp"
#include "harness/util/error.hpp"

namespace gradekit {
namespace {

constexpr int most_files = 2000;

// Stops when `visit` returns false. The folder may be changing, so errors just end the walk.
template <class Visit>
void walk(const fs::path& folder, const Visit& visit) {
  std::error_code error;
  for (fs::recursive_directory_iterator entry(folder, error), end;
       !error && entry != end && visit(entry->path()); entry.increment(error)) {
  }
}

}  // namespace

Workspace::Workspace(const Confinement& confinement, const FileSet& files)
    : m_folder(Janitor::get().folder()) {
  for (const auto& [name, bytes] : files) {
    if (!is_within(path() / name, path())) {
      throw Error("the file name '{}' leads out of the working folder", name);
    }
    write_file(path() / name, bytes);
  }
  if (confinement.separate_user) {
    const uid_t id = m_user.emplace().id();
    const auto hand_over = [id](const fs::path& entry) {
      if (lchown(entry.c_str(), id, id) != 0) {
        throw_system_error("cannot give " + entry.string() + " to a separate user");
      }
      return true;
    };
    walk(path(), hand_over);
    hand_over(path());
  }
}

std::optional<uid_t> Workspace::user() const {
  return m_user ? std::optional(m_user->id()) : std::nullopt;
}

bool Workspace::exceeds(std::uintmax_t bytes) const {
  std::uintmax_t total = 0;
  int count = 0;
  const auto within = [&] { return total <= bytes && count <= most_files; };
  walk(path(), [&](const fs::path& entry) {
    struct stat status {};
    if (lstat(entry.c_str(), &status) == 0 && S_ISREG(status.st_mode)) {
      total += static_cast<std::uintmax_t>(status.st_size);
    }
    ++count;
    return within();
  });
  return !within();
}

void Workspace::require_room(int megabytes) const {
  constexpr fsfilcnt_t least_files = 16;
  const std::uintmax_t wanted = static_cast<std::uintmax_t>(megabytes) << 20;
  struct statvfs disk {};
  if (statvfs(path().c_str(), &disk) != 0 || disk.f_blocks == 0) {
    return;
  }
  const std::uintmax_t free = disk.f_bavail * disk.f_frsize;
  const bool lacks_files = disk.f_files > 0 && disk.f_favail < least_files;
  // What the process itself has written is no lack of room.
  if ((free < wanted && !exceeds(wanted - free)) || (lacks_files && !exceeds(wanted))) {
    throw Error(
        "the disk that holds {} is full, or nearly: {}. Free some space, or set TMPDIR",
        fs::temp_directory_path().string(),
        lacks_files ? "it can hold no more files" : fmt::format("{} MB are needed", megabytes));
  }
}

FileSet Workspace::files() const {
  FileSet found;
  walk(path(), [&](const fs::path& entry) {
    const std::string name = entry.lexically_relative(path());
    if (auto bytes = read(name)) {
      found[name] = std::move(*bytes);
    }
    return true;
  });
  return found;
}

std::optional<std::string> Workspace::read(const std::string& name) const {
  std::error_code error;
  if (!fs::is_regular_file(fs::symlink_status(path() / name, error))) {
    return std::nullopt;
  }
  auto bytes = try_read_file(path() / name);
  // A program can close its own file to us. Any other failure is the machine's.
  if (!bytes && errno != EACCES) {
    throw_system_error("cannot read " + (path() / name).string());
  }
  return bytes;
}

}  // namespace gradekit
