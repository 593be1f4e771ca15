#pragma once

// The folder that `tournament` and `merge` write:
//
//   standings.csv  index.html  anonymous.html
//   tournament/    field (the lineup), and matches/<key>
//
// Each match is stored as soon as it ends, so a run that is killed loses only those under way.

#include <optional>

#include "grading/course/cluster/shard.hpp"
#include "grading/course/tournament/standings.hpp"
#include "harness/util/files.hpp"

namespace gradekit {

class TournamentFolder {
public:
  explicit TournamentFolder(fs::path path) : m_path(std::move(path)) {}

  static bool is_one(const fs::path& path);

  /// Makes the folder. It is an Error if a file of someone else's would be overwritten.
  void claim() const;
  void begin(const Lineup& lineup, const Shard& shard) const;
  /// What begin() was last given. An Error if it cannot be read.
  std::pair<Lineup, Shard> read_lineup() const;

  /// Nothing if it was never stored, or is damaged. These two are for any thread.
  std::optional<PlayedMatch> find(const Pairing& pairing) const;
  void store(const PlayedMatch& match) const;

  /// Whether it holds every match of its shard.
  bool is_complete() const;
  std::size_t stored_count() const;

  /// Writes the standings and pages from the stored matches, and drops matches that no longer
  /// count. Returns a summary for the terminal.
  std::string finish(const Lineup& lineup) const;

  fs::path state() const { return m_path / "tournament"; }

private:
  fs::path m_path;
};

/// Joins the shards of one tournament, and returns finish()'s summary.
std::string merge_tournament(const std::vector<fs::path>& shards, const fs::path& out);

}  // namespace gradekit
