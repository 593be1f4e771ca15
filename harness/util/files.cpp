#include "harness/util/files.hpp"

#include <dirent.h>
#include <fcntl.h>
#include <sys/stat.h>

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <cstdlib>
#include <random>

#include "harness/util/error.hpp"
#include "harness/util/fd.hpp"

namespace gradekit {
namespace {

bool try_write(const fs::path& path, std::string_view bytes, Durability durability) {
  const int fd = open(path.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
  if (fd < 0) {
    return false;
  }
  // EINVAL is a file system that cannot promise it.
  const bool written = write_all(fd, bytes) && (durability == Durability::disposable ||
                                                fdatasync(fd) == 0 || errno == EINVAL);
  const int cause = errno;
  // A network file system may report a full disk only on closing.
  if (close(fd) != 0) {
    return false;
  }
  errno = cause;
  return written;
}

// Empties `folder` of files, and moves its subfolders up into `top`. Flattening in this way needs
// no recursion and no long path, however deep a program has nested its folders.
bool flatten(int top, int folder, unsigned& moved) {
  DIR* entries = fdopendir(openat(folder, ".", O_RDONLY | O_DIRECTORY | O_CLOEXEC));
  if (entries == nullptr) {
    return false;
  }
  bool progress = false;
  while (const dirent* entry = readdir(entries)) {
    const std::string name = entry->d_name;
    if (name == "." || name == "..") {
      continue;
    }
    if (unlinkat(folder, name.c_str(), 0) == 0 ||
        unlinkat(folder, name.c_str(), AT_REMOVEDIR) == 0) {
      progress = true;
    } else if (errno == ENOTEMPTY) {
      fchmodat(folder, name.c_str(), 0700, 0);
      if (folder == top) {
        const Fd inner(openat(top, name.c_str(), O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC));
        progress |= inner && flatten(top, inner.get(), moved);
      } else {
        const std::string fresh = ".removing-" + std::to_string(++moved);
        progress |= renameat(folder, name.c_str(), top, fresh.c_str()) == 0;
      }
    }
  }
  closedir(entries);
  return progress;
}

}  // namespace

std::optional<std::string> try_read_file(const fs::path& path) {
  const Fd fd(open(path.c_str(), O_RDONLY | O_CLOEXEC));
  if (!fd) {
    return std::nullopt;
  }
  std::string bytes;
  struct stat status {};
  if (fstat(fd.get(), &status) == 0) {
    bytes.reserve(static_cast<std::size_t>(status.st_size));
  }
  char buffer[1 << 16];
  while (true) {
    const ssize_t size = read(fd.get(), buffer, sizeof buffer);
    if (size == 0) {
      return bytes;
    }
    if (size > 0) {
      bytes.append(buffer, static_cast<std::size_t>(size));
    } else if (errno != EINTR) {
      return std::nullopt;
    }
  }
}

std::vector<std::string> names_of(const FileSet& files) {
  std::vector<std::string> names;
  names.reserve(files.size());
  for (const auto& [name, bytes] : files) {
    names.push_back(name);
  }
  return names;
}

std::string read_file(const fs::path& path) {
  auto bytes = try_read_file(path);
  if (!bytes) {
    throw_system_error("cannot read " + path.string());
  }
  return std::move(*bytes);
}

FileSet read_folder(const fs::path& folder) {
  std::error_code error;
  fs::recursive_directory_iterator entry(folder, error);
  if (error) {
    throw Error("cannot read the folder {}: {}", folder.string(), error.message());
  }
  FileSet files;
  for (; entry != fs::recursive_directory_iterator(); ++entry) {
    const fs::path& path = entry->path();
    if (entry->is_regular_file()) {
      files[path.lexically_relative(folder).generic_string()] = read_file(path);
    } else if (path.filename() == ".git" || fs::exists(path / "CMakeCache.txt", error)) {
      entry.disable_recursion_pending();
    }
  }
  return files;
}

std::vector<fs::path> listing(const fs::path& folder) {
  std::error_code ignored;
  return {fs::directory_iterator(folder, ignored), fs::directory_iterator()};
}

void make_folders(const fs::path& folder) {
  std::error_code error;
  if (!folder.empty() && !fs::create_directories(folder, error) && error) {
    throw Error("cannot make the folder {}: {}", folder.string(), error.message());
  }
}

void write_file(const fs::path& path, std::string_view bytes) {
  make_folders(path.parent_path());
  if (!try_write(path, bytes, Durability::disposable)) {
    throw_system_error("cannot write " + path.string());
  }
}

void write_folder(const fs::path& folder, const FileSet& files) {
  make_folders(folder);
  for (const auto& [name, bytes] : files) {
    write_file(folder / name, bytes);
  }
}

void write_file_atomically(const fs::path& path, std::string_view bytes, Durability durability) {
  // Process ids repeat between the machines that share a folder, so the name is random.
  static const auto process = std::random_device()();
  static std::atomic<unsigned> counter = 0;
  make_folders(path.parent_path());
  const fs::path draft = path.parent_path() / fmt::format(".{:x}-{}.tmp", process, ++counter);
  if (!try_write(draft, bytes, durability) || rename(draft.c_str(), path.c_str()) != 0) {
    const int cause = errno;
    unlink(draft.c_str());
    errno = cause;
    throw_system_error("cannot write " + path.string());
  }
}

void make_executable(const fs::path& path) {
  if (chmod(path.c_str(), 0755) != 0) {
    throw_system_error("cannot make " + path.string() + " executable");
  }
}

void remove_tree(const fs::path& path) noexcept {
  if (unlink(path.c_str()) == 0 || errno == ENOENT || rmdir(path.c_str()) == 0) {
    return;
  }
  chmod(path.c_str(), 0700);
  const Fd top(open(path.c_str(), O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC));
  unsigned moved = 0;
  while (top && flatten(top.get(), top.get(), moved)) {
  }
  rmdir(path.c_str());
}

bool is_within(const fs::path& path, const fs::path& folder) {
  const fs::path relative = path.lexically_normal().lexically_relative(folder.lexically_normal());
  return !relative.empty() && *relative.begin() != "..";
}

TempFolder::TempFolder(const fs::path& parent) {
  std::string name = (fs::absolute(parent) / "gradekit-XXXXXX").string();
  if (mkdtemp(name.data()) == nullptr) {
    throw_system_error("cannot make a temporary folder in " + parent.string());
  }
  m_path = name;
}

}  // namespace gradekit
