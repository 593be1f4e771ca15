#pragma once

// .git/gradekit-collected.json: what `collect` has seen of one repository, by this machine's clock.

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "grading/calendar/time.hpp"
#include "harness/util/files.hpp"

namespace gradekit {

struct Sighting {
  Instant first_seen;
  /// The start of the last collection that reached the repository and did not find the commit.
  std::optional<Instant> lacking_at;
  /// The start of the last one that found it as the default branch's head.
  std::optional<Instant> head_at;
};

struct CollectionLog {
  std::optional<Instant> collected_at;  ///< The start of the last one that reached the repository
  std::string head;                     ///< Of the default branch then. Empty if there was none
  std::map<std::string, Sighting> commits;  ///< Of every branch
  std::vector<std::string> replaced;        ///< Former heads that a forced push took away

  /// An empty log if there is none. A damaged one, or one of a later format, is an Error.
  static CollectionLog read(const fs::path& clone);
  void write(const fs::path& clone) const;

  /// The collection that lacked the commit, if the commit claims to be older than that.
  std::optional<Instant> contradiction(const std::string& commit, Instant claimed) const;
};

}  // namespace gradekit
