#include "grading/course/repositories/clones.hpp"

#include <algorithm>
#include <mutex>
#include <set>

#include "grading/course/repositories/git.hpp"
#include "harness/util/error.hpp"
#include "harness/util/parallel.hpp"

namespace gradekit {
namespace {

Clone read_clone(const fs::path& folder) {
  try {
    if (!fs::is_directory(fs::symlink_status(folder / ".git"))) {
      require_self_contained(folder / ".git");
    }
    Clone clone;
    if (const std::string head = head_commit(folder / ".git"); !head.empty()) {
      clone.history = history_of(folder, head);
      clone.uncommitted = changes_since(folder, head);
      clone.log = CollectionLog::read(folder);
      for (const std::string& tip : clone.log.replaced) {
        clone.replaced.push_back(history_of(folder, tip));
      }
    }
    return clone;
  } catch (const Error& error) {
    return {.why_unread = error.what()};
  }
}

}  // namespace

std::optional<std::pair<std::size_t, Clone>> join_clones(const std::vector<const Clone*>& clones) {
  const auto last = std::ranges::max_element(clones, {}, [](const Clone* clone) {
    return std::pair(clone->log.collected_at, clone->history.size());
  });
  Clone whole = **last;
  for (const Clone* earlier : clones) {
    if (earlier == *last) {
      continue;
    }
    if (earlier->history.empty() || !earlier->replaced.empty() || !earlier->uncommitted.empty() ||
        std::ranges::count(whole.history, earlier->history.front().id, &Commit::id) == 0) {
      return std::nullopt;
    }
    for (auto& [id, sighting] : whole.log.commits) {
      if (const auto seen = earlier->log.commits.find(id); seen != earlier->log.commits.end()) {
        sighting = {std::min(sighting.first_seen, seen->second.first_seen), seen->second.lacking_at,
                    std::max(sighting.head_at, seen->second.head_at)};
      } else {
        sighting.lacking_at = std::max(sighting.lacking_at, earlier->log.collected_at);
      }
    }
  }
  return std::pair(static_cast<std::size_t>(last - clones.begin()), std::move(whole));
}

Clones read_clones(std::vector<DownloadEntry>& entries, int jobs) {
  Clones clones;
  std::set<std::string> empty;
  std::mutex mutex;
  parallel_for(entries.size(), jobs, [&](std::size_t index) {
    const fs::path& folder = entries[index].folder;
    std::error_code ignored;
    if (folder.empty() || !fs::exists(fs::symlink_status(folder / ".git", ignored))) {
      return;
    }
    Clone clone = read_clone(folder);
    const bool is_empty =
        clone.history.empty() && clone.why_unread.empty() &&
        std::distance(fs::directory_iterator(folder, ignored), fs::directory_iterator()) == 1;
    const std::lock_guard lock(mutex);
    clones[entries[index].id] = std::move(clone);
    if (is_empty) {
      empty.insert(entries[index].id);
    }
  });
  std::erase_if(entries, [&](const DownloadEntry& entry) { return empty.contains(entry.id); });
  return clones;
}

}  // namespace gradekit
