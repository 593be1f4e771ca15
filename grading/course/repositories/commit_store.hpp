#pragma once

// The commits and files of a clone that is not trusted. git is shown its objects alone, from a
// scratch `.git` of ours, so that it sees none of the clone's settings, hooks, grafts or refs.
// Lists are cached by their commit, and a file is taken from the working tree if its checksum is
// the commit's. So a clone that has not changed starts no process.

#include <string>
#include <vector>

#include "grading/calendar/time.hpp"
#include "grading/intake/submission.hpp"

namespace gradekit {

struct Commit {
  std::string id;
  Instant time;  ///< The committer's, which a rebase or an amendment renews
  std::vector<std::string> parents;
};

// All of these throw an Error if the repository cannot be read.

/// `tip` and all that it builds on, each before its parents.
std::vector<Commit> history_of(const fs::path& clone, const std::string& tip);

/// Paths that differ from the commit, line ends aside, and sources that it lacks.
std::vector<std::string> changes_since(const fs::path& clone, const std::string& commit);

/// The files of a commit, taken as an upload would be. A submodule is left out, with a note.
Submission read_commit(const fs::path& clone, const std::string& commit,
                       const Assignment& assignment);

}  // namespace gradekit
