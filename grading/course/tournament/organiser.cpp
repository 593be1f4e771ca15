#include "grading/course/tournament/organiser.hpp"

#include <algorithm>
#include <mutex>
#include <set>
#include <tuple>

#include "harness/checks/calls/calls_kind.hpp"
#include "harness/util/digest.hpp"
#include "harness/util/error.hpp"
#include "harness/util/parallel.hpp"
#include "harness/util/progress.hpp"

namespace gradekit {
namespace {

Assignment with_move_limits(Assignment assignment) {
  if (!assignment.tournament) {
    throw Error("{} has no [tournament]", assignment.file.string());
  }
  Limits& limits = assignment.specification.limits;
  const double seconds = assignment.tournament->move_cpu_seconds;
  limits.wall_seconds *= seconds / limits.cpu_seconds;
  limits.cpu_seconds = seconds;
  return assignment;
}

}  // namespace

Organiser::Organiser(const Assignment& assignment, const BuildOptions& options, int jobs)
    : m_pipeline(with_move_limits(assignment), options), m_jobs(jobs) {
  const Judge* judge = m_assignment.kind<CallsKind>().judge();
  if (judge == nullptr ||
      std::ranges::count(judge->description().tasks, tournament::match_task) == 0) {
    throw Error("{} has a [tournament], but no source of its judge defines a tournament::Host",
                assignment.file.string());
  }
}

std::string Organiser::run_task(const std::string& name, const std::string& request,
                                const std::vector<Executable>& contestants) const {
  return m_assignment.kind<CallsKind>().judge()->run_task(m_pipeline.environment(), name, request,
                                                          contestants, m_assignment.seed);
}

Lineup Organiser::enter(const Download& download, const std::vector<Applicant>& applicants) {
  Lineup lineup{m_assignment.title, m_pipeline.digest(), m_assignment.seed,
                *m_assignment.tournament,
                wire::decode<tournament::Arena>(run_task(tournament::arena_task, "", {}))};
  std::mutex mutex;
  Progress progress("Building", applicants.size());
  parallel_for(applicants.size(), m_jobs, [&](std::size_t index) {
    const auto& [entry, name, load] = applicants[index];
    const Progress::Piece piece(progress, entry->id);
    const Submission submission = load ? load() : download.load(*entry, m_assignment);
    const Build build = m_pipeline.build(submission);
    const bool is_entered =
        build.failure.empty() &&
        wire::decode<bool>(run_task(tournament::entry_task, "", {build.executable}));
    const std::lock_guard lock(mutex);
    if (is_entered) {
      lineup.entrants.push_back({entry->id, name, digest_of(submission.files)});
      m_builds.emplace(lineup.entrants.back().digest, build);
    } else {
      lineup.absentees.push_back({entry->id, build.failure.empty()
                                                 ? "It has no entry that can be called."
                                                 : build.failure});
    }
  });
  std::ranges::sort(lineup.entrants, {},
                    [](const Entrant& one) { return std::tie(one.digest, one.id); });
  std::ranges::sort(lineup.absentees, {}, &Absentee::id);
  return lineup;
}

std::size_t Organiser::play(const Lineup& lineup, const Shard& shard,
                            const TournamentFolder& folder) const {
  std::vector<Pairing> pairings = matches_of(lineup, shard);
  std::erase_if(pairings, [&](const Pairing& pairing) { return folder.find(pairing).has_value(); });
  Progress progress("Playing", pairings.size());
  // Each match has processes of its own, so nothing that an entry remembers can reach another.
  parallel_for(pairings.size(), m_jobs, [&](std::size_t index) {
    const Pairing& pairing = pairings[index];
    std::vector<Executable> programs;
    for (const std::size_t player : {pairing.first, pairing.second}) {
      if (player != lineup.baseline()) {
        programs.push_back(m_builds.at(lineup.entrants[player].digest).executable);
      }
    }
    const std::string request =
        wire::encode(tournament::MatchRequest{lineup.seed, pairing.openings});
    const std::string answer = run_task(tournament::match_task, request, programs);
    folder.store({pairing, wire::decode<std::vector<tournament::Game>>(answer)});
    progress.advance();
  });
  return pairings.size();
}

std::vector<Pairing> matches_of(const Lineup& lineup, const Shard& shard) {
  std::vector<Pairing> pairings;
  std::set<std::string> keys;
  for (const Pairing& pairing : pair_up(lineup)) {
    if (shard.has(pairing.key) && keys.insert(pairing.key).second) {
      pairings.push_back(pairing);
    }
  }
  return pairings;
}

}  // namespace gradekit
