#include "harness/sandbox/workspace.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <sys/statvfs.h>

#include <algorithm>
#include <cerrno>
#include <climits>

#include "harness/sandbox/janitor.hpp"
#include "harness/util/error.hpp"
#include "harness/util/fd.hpp"

namespace gradekit {
namespace {

constexpr std::size_t most_files = 2000;

// Stops when `visit` returns false. It passes over a closed folder. The folder may be changing, so
// other errors just end the walk.
template <class Visit>
void walk(const fs::path& folder, const Visit& visit) {
  constexpr auto options = fs::directory_options::skip_permission_denied;
  std::error_code error;
  for (fs::recursive_directory_iterator entry(folder, options, error), end;
       !error && entry != end && visit(entry->path()); entry.increment(error)) {
  }
}

// Zero for all but a regular file.
std::uintmax_t size_of_entry(const fs::path& entry) {
  struct stat status {};
  return lstat(entry.c_str(), &status) == 0 && S_ISREG(status.st_mode)
             ? static_cast<std::uintmax_t>(status.st_size)
             : 0;
}

// Opened step by step, as a program may put a link in the place of any step, even while it is read.
Fd locate_below(const fs::path& folder, const fs::path& name) {
  if (name.is_absolute() || std::count(name.begin(), name.end(), "..") > 0) {
    return {};
  }
  Fd found(open(folder.c_str(), O_PATH | O_CLOEXEC));
  for (auto step = name.begin(); found && step != name.end(); ++step) {
    found = Fd(openat(found.get(), step->c_str(), O_PATH | O_NOFOLLOW | O_CLOEXEC));
  }
  if (!found && (errno == EMFILE || errno == ENFILE || errno == ENOMEM)) {
    throw_system_error("cannot read " + (folder / name).string());
  }
  return found;
}

}  // namespace

Workspace::Workspace(const Confinement& confinement, const FileSet& files)
    : m_folder(Janitor::get().folder()), m_given(files.size()) {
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

std::uintmax_t Workspace::size() const {
  std::uintmax_t total = 0;
  walk(path(), [&](const fs::path& entry) {
    total += size_of_entry(entry);
    return true;
  });
  return total;
}

bool Workspace::exceeds(std::uintmax_t bytes) const {
  std::uintmax_t total = 0;
  std::size_t count = 0;
  bool is_over = false;
  walk(path(), [&](const fs::path& entry) {
    total += size_of_entry(entry);
    // What lies deeper than a path can reach would not be counted.
    is_over = total > bytes || ++count > m_given + most_files || entry.native().size() >= PATH_MAX;
    return !is_over;
  });
  return is_over;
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
  const Fd file = locate_below(path(), name);
  struct stat status {};
  if (!file || fstat(file.get(), &status) != 0 || !S_ISREG(status.st_mode)) {
    return std::nullopt;
  }
  const std::string opened = fmt::format("/proc/self/fd/{}", file.get());
  // Root reads a file of any mode, and a grade must not depend on who gives it.
  if ((status.st_mode & S_IRUSR) == 0) {
    chmod(opened.c_str(), status.st_mode | S_IRUSR);
  }
  auto bytes = try_read_file(opened);
  // A running program can close its file again. Any other failure is the machine's.
  if (!bytes && errno != EACCES) {
    throw_system_error("cannot read " + (path() / name).string());
  }
  return bytes;
}

}  // namespace gradekit
