#pragma once

#include <string>
#include <vector>

#include "grading/course/repositories/commit_store.hpp"

namespace gradekit {

struct Collected {
  std::string failure;  ///< Why the clone is not up to date. It then has all that it had
  bool is_new = false;
  bool is_empty = false;
  std::size_t new_commits = 0;
  std::vector<std::string> replaced;  ///< The tips that a forced push took away. They are kept
  std::vector<Commit> backdated;      ///< Older, by their own date, than a collection without them
};

/// Makes or updates the clone at `folder`, with the default branch checked out, and adds to its
/// CollectionLog. The clone's settings are replaced by plain ones; any others are kept beside them.
Collected collect_repository(const std::string& url, const fs::path& folder);

}  // namespace gradekit
