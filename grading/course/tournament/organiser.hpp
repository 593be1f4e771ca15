#pragma once

#include <map>
#include <string>
#include <vector>

#include "grading/course/tournament/folder.hpp"
#include "grading/intake/download.hpp"
#include "grading/pipeline/pipeline.hpp"

namespace gradekit {

/// A submission that may turn out to hold an entry.
struct Applicant {
  const DownloadEntry* entry = nullptr;
  std::string name;
  /// Gives the files that count, where they may not be the download's: those of an earlier commit.
  std::function<Submission()> load = nullptr;
};

/// Builds the entries of an assignment that has a [tournament], and has its judge play them.
class Organiser {
public:
  Organiser(const Assignment& assignment, const BuildOptions& options, int jobs);

  const Pipeline& pipeline() const { return m_pipeline; }

  /// Builds each submission, and keeps the programs of those that hold an entry.
  Lineup enter(const Download& download, const std::vector<Applicant>& applicants);

  /// Plays those of the shard's matches that the folder lacks, and returns how many.
  std::size_t play(const Lineup& lineup, const Shard& shard, const TournamentFolder& folder) const;

private:
  std::string run_task(const std::string& name, const std::string& request,
                       const std::vector<Executable>& contestants) const;

  Pipeline m_pipeline;  ///< With the limits of a move
  const Assignment& m_assignment = m_pipeline.assignment();
  int m_jobs;
  std::map<std::string, Build> m_builds;  ///< By Entrant::digest
};

/// The matches of a shard. Entrants with the same files share theirs.
std::vector<Pairing> matches_of(const Lineup& lineup, const Shard& shard);

}  // namespace gradekit
