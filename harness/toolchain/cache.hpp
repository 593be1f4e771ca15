#pragma once

#include <functional>
#include <mutex>
#include <optional>
#include <string>

#include "harness/util/files.hpp"

namespace gradekit {

/// Files named by a digest of all that went into them, in $GRADEKIT_CACHE_DIR or the user's cache
/// folder. The least recently used go when it outgrows 2 GB. If that folder cannot be used, a
/// temporary one stands in, and an entry that no longer matches its checksum counts as absent, so a
/// cache never makes anything fail.
class Cache {
public:
  static const Cache& get();

  const fs::path& folder() const { return m_folder; }
  bool is_lasting() const { return m_lasting; }

  std::optional<fs::path> find(const std::string& key) const;
  std::optional<std::string> read(const std::string& key) const;
  /// Returns whether it could. If not, the entry is simply made again next time.
  bool store(const std::string& key, std::string_view bytes) const;

  /// The entry as a program or other file. Threads that want one key wait for a single `make`.
  fs::path find_or_make(const std::string& key, const std::function<std::string()>& make) const;

  /// Threads that want the same thing wait for the first of them to make it.
  static std::unique_lock<std::mutex> lock(const std::string& key);

private:
  Cache();
  void trim_now_and_then() const;

  fs::path m_folder;
  bool m_lasting = true;
};

}  // namespace gradekit
