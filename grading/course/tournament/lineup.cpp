#include "grading/course/tournament/lineup.hpp"

#include "harness/util/digest.hpp"

namespace gradekit {

std::vector<Pairing> pair_up(const Lineup& lineup) {
  const TournamentSettings& settings = lineup.settings;
  std::vector<Pairing> pairings;
  for (std::size_t first = 0; first < lineup.baseline(); ++first) {
    for (std::size_t second = first + 1; second <= lineup.baseline(); ++second) {
      const bool is_baseline = second == lineup.baseline();
      const int openings = is_baseline ? settings.baseline_openings : settings.openings;
      pairings.push_back({first, second, openings,
                          digest_of(lineup.rules_digest, lineup.seed, settings.move_cpu_seconds,
                                    openings, lineup.entrants[first].digest,
                                    is_baseline ? "" : lineup.entrants[second].digest)});
    }
  }
  return pairings;
}

double PlayedMatch::score_of_first(std::size_t game) const {
  const int winner = games.at(game).winner;
  if (winner == tournament::drawn) {
    return 0.5;
  }
  return winner == static_cast<int>(game % 2) ? 1 : 0;
}

}  // namespace gradekit
