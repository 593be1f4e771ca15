#include "harness/util/draft.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>

#include <cstdio>

#include "harness/util/error.hpp"

namespace gradekit {
namespace {

constexpr std::string_view draft_ending = ".gradekit-draft";

volatile std::sig_atomic_t held_signal = 0;

void hold(int signal) {
  held_signal = signal;
}

// A folder may be a mount point, or the only one that this user can write to.
fs::path place_for(const fs::path& target) {
  struct stat own {};
  struct stat parent {};
  const bool is_apart =
      stat(target.c_str(), &own) == 0 && S_ISDIR(own.st_mode) &&
      stat(target.parent_path().c_str(), &parent) == 0 &&
      (own.st_dev != parent.st_dev || access(target.parent_path().c_str(), W_OK) != 0);
  return is_apart ? target : target.parent_path();
}

void move(const fs::path& from, const fs::path& to) {
  make_folders(to.parent_path());
  if (rename(from.c_str(), to.c_str()) != 0) {
    throw_system_error("cannot write " + to.string());
  }
}

fs::path set_aside(const fs::path& draft) {
  return fs::path(draft).replace_extension(".old" + std::string(draft_ending));
}

}  // namespace

Draft::Draft(const fs::path& target, const fs::path& place)
    : m_target((fs::weakly_canonical(fs::absolute(target)) / "").parent_path()) {
  const fs::path folder = place.empty() ? place_for(m_target) : place;
  m_path = folder / fmt::format(".{}{}", m_target.filename().string(), draft_ending);
  make_folders(folder);
  // Two runs would share the draft's name. Some cluster file systems have no locks.
  m_lock = Fd(open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
  flock(m_lock.get(), LOCK_EX);
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    m_handlers.emplace_back(signal, std::signal(signal, hold));
  }
  remove_tree(m_path);
}

Draft::~Draft() {
  remove_tree(m_path);
  remove_tree(set_aside(m_path));
  for (const auto& [signal, handler] : m_handlers) {
    std::signal(signal, handler);
  }
  if (const int signal = held_signal; signal != 0) {
    held_signal = 0;
    std::raise(signal);
  }
}

void Draft::replace() const {
  if (fs::is_directory(m_target) && fs::is_directory(m_path)) {
    if (renameat2(AT_FDCWD, m_path.c_str(), AT_FDCWD, m_target.c_str(), RENAME_EXCHANGE) == 0) {
      return;
    }
    // NFS cannot exchange two folders.
    remove_tree(set_aside(m_path));
    move(m_target, set_aside(m_path));
  }
  move(m_path, m_target);
}

void Draft::move_in(const std::vector<std::string>& paths) const {
  if (!fs::exists(m_target)) {
    replace();
    return;
  }
  for (const std::string& path : paths) {
    if (!fs::exists(m_path / path)) {
      fs::remove(m_target / path);
    }
  }
  for (const std::string& path : paths) {
    if (fs::exists(m_path / path)) {
      move(m_path / path, m_target / path);
    }
  }
}

bool Draft::is_one(const fs::path& path) {
  return path.extension() == draft_ending;
}

void replace_file(const fs::path& path, std::string_view bytes) {
  // /dev/stdout may lead to a regular file, which the shell has open.
  if ((fs::exists(path) && !fs::is_regular_file(path)) ||
      (is_within(path, "/dev") && fs::is_symlink(path))) {
    write_file(path, bytes);
    return;
  }
  const Draft draft(path);
  write_file(draft.path(), bytes);
  // A gradebook that was closed to others stays so.
  if (fs::exists(path)) {
    fs::permissions(draft.path(), fs::status(path).permissions());
  }
  draft.replace();
}

}  // namespace gradekit
