#pragma once

// What the git clones among a class's submissions tell of when the work was done.

#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "grading/course/repositories/collection_log.hpp"
#include "grading/course/repositories/commit_store.hpp"
#include "grading/intake/download.hpp"

namespace gradekit {

struct Clone {
  std::vector<Commit> history;  ///< The tip first. Empty if there is none, or it is unread
  /// The histories of the heads that forced pushes took away.
  std::vector<std::vector<Commit>> replaced;
  std::vector<std::string> uncommitted;  ///< Paths
  CollectionLog log;
  std::string why_unread;
};

/// By the submission's id.
using Clones = std::map<std::string, Clone>;

/// Several clones of one repository, as after its account was renamed: the place of the last, and
/// that clone with what was collected of the others. Nothing unless it holds all their work.
std::optional<std::pair<std::size_t, Clone>> join_clones(const std::vector<const Clone*>& clones);

/// Of those entries that are folders with a `.git`, outside any platform's download. A clone with
/// neither a commit nor a file is no submission, and is taken out of `entries`.
Clones read_clones(std::vector<DownloadEntry>& entries, int jobs);

}  // namespace gradekit
