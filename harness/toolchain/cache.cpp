#include "harness/toolchain/cache.hpp"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>

#include <algorithm>
#include <chrono>
#include <cstdlib>
#include <map>
#include <mutex>
#include <vector>

#include "harness/sandbox/janitor.hpp"
#include "harness/util/error.hpp"
#include "harness/util/fd.hpp"

namespace gradekit {
namespace {

constexpr std::uintmax_t largest_size = 2ULL << 30;
constexpr std::chrono::hours trim_interval(1);

fs::path preferred_folder() {
  const std::pair<const char*, const char*> choices[] = {
      {"GRADEKIT_CACHE_DIR", "."}, {"XDG_CACHE_HOME", "gradekit"}, {"HOME", ".cache/gradekit"}};
  for (const auto& [variable, below] : choices) {
    if (const char* value = std::getenv(variable); value != nullptr && *value != '\0') {
      return (fs::absolute(value) / below / "v1").lexically_normal();
    }
  }
  return {};
}

// It holds compiled solutions and programs that will be run, so it must be this user's alone.
bool make_private(const fs::path& folder) {
  std::error_code error;
  fs::create_directories(folder.parent_path(), error);
  mkdir(folder.c_str(), 0700);
  struct stat status {};
  return stat(folder.c_str(), &status) == 0 && status.st_uid == geteuid() &&
         (status.st_mode & 077) == 0 && access(folder.c_str(), W_OK) == 0;
}

// This guards against accidents only, so a quick hash will do.
std::string checksum_of(std::string_view bytes) {
  return fmt::format("{} {:x}", bytes.size(), std::hash<std::string_view>()(bytes));
}

fs::path checksum_file(const fs::path& entry) {
  return entry.parent_path() / "checksums" / entry.filename();
}

// An entry that is whole counts as used just now.
bool accept_entry(const fs::path& entry, std::string_view bytes) {
  if (try_read_file(checksum_file(entry)) != checksum_of(bytes)) {
    return false;
  }
  utimensat(AT_FDCWD, entry.c_str(), nullptr, 0);
  return true;
}

}  // namespace

const Cache& Cache::get() {
  static const Cache cache;
  return cache;
}

Cache::Cache() : m_folder(preferred_folder()) {
  if (m_folder.empty() || !make_private(m_folder)) {
    m_folder = Janitor::get().folder() / "cache";
    m_lasting = false;
    make_private(m_folder);
  }
  trim_now_and_then();
}

void Cache::trim_now_and_then() const {
  const auto now = fs::file_time_type::clock::now();
  std::error_code error;
  if (const auto trimmed = fs::last_write_time(m_folder / "trimmed", error);
      !error && now - trimmed < trim_interval) {
    return;
  }
  store("trimmed", "");
  std::vector<std::pair<fs::file_time_type, fs::path>> entries;
  for (const auto& entry : fs::directory_iterator(m_folder, error)) {
    entries.emplace_back(entry.last_write_time(error), entry.path());
  }
  std::ranges::sort(entries, std::greater());
  std::uintmax_t kept = 0;
  for (const auto& [used, path] : entries) {
    const std::uintmax_t size = fs::file_size(path, error);
    kept += error ? 0 : size;
    // Another run may be about to use what is recent.
    if (kept > largest_size && now - used > trim_interval) {
      fs::remove(path, error);
      fs::remove(checksum_file(path), error);
    }
  }
}

// Mapped, since copying a precompiled header costs several times as much as checking it.
std::optional<fs::path> Cache::find(const std::string& key) const {
  const fs::path path = m_folder / key;
  const Fd file(open(path.c_str(), O_RDONLY | O_CLOEXEC));
  struct stat status {};
  if (!file || fstat(file.get(), &status) != 0) {
    return std::nullopt;
  }
  const auto size = static_cast<std::size_t>(status.st_size);
  // An empty mapping is refused.
  void* bytes = mmap(nullptr, size + 1, PROT_READ, MAP_PRIVATE, file.get(), 0);
  if (bytes == MAP_FAILED) {
    return std::nullopt;
  }
  const bool is_whole = accept_entry(path, {static_cast<const char*>(bytes), size});
  munmap(bytes, size + 1);
  return is_whole ? std::optional(path) : std::nullopt;
}

std::optional<std::string> Cache::read(const std::string& key) const {
  auto bytes = try_read_file(m_folder / key);
  return bytes && accept_entry(m_folder / key, *bytes) ? std::move(bytes) : std::nullopt;
}

bool Cache::store(const std::string& key, std::string_view bytes) const {
  try {
    write_file_atomically(m_folder / key, bytes, Durability::disposable);
    write_file_atomically(checksum_file(m_folder / key), checksum_of(bytes),
                          Durability::disposable);
    return true;
  } catch (const Error&) {
    return false;
  }
}

std::unique_lock<std::mutex> Cache::lock(const std::string& key) {
  static std::mutex table_mutex;
  static std::map<std::string, std::mutex> mutexes;
  std::unique_lock table_lock(table_mutex);
  std::mutex& mutex = mutexes[key];
  table_lock.unlock();
  return std::unique_lock(mutex);
}

fs::path Cache::find_or_make(const std::string& key,
                             const std::function<std::string()>& make) const {
  const auto turn = lock(key);
  fs::path path = m_folder / key;
  if (!find(key)) {
    const std::string bytes = make();
    if (!store(key, bytes)) {
      path = Janitor::get().folder() / "cache" / key;
      make_private(path.parent_path());
      write_file_atomically(path, bytes, Durability::disposable);
    }
  }
  make_executable(path);
  return path;
}

}  // namespace gradekit
