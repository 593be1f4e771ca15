#include "grading/course/repositories/clones.hpp"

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
