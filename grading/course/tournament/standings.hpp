#pragma once

#include <string>
#include <vector>

#include "grading/course/tournament/lineup.hpp"

namespace gradekit {

struct Place {
  std::size_t player = 0;
  int rank = 0;       ///< Shared by equal results, and 0 for the baseline
  double points = 0;  ///< Of extra credit
  int wins = 0;
  int draws = 0;
  int losses = 0;
  int forfeits = 0;
  double against_baseline = 0.5;  ///< Its share of the points of that whole match
  double rating = 0;              ///< On the Elo scale
  double rating_margin = 0;       ///< Of the 95% interval

  double score() const { return wins + draws / 2.0; }
  bool qualifies() const { return against_baseline >= 0.5; }
};

/// Every player, the best first. `matches` holds all of pair_up(lineup). Only the first
/// `settings.openings` of each count in the table, so that the baseline weighs as an entry does.
std::vector<Place> rank_players(const Lineup& lineup, const std::vector<PlayedMatch>& matches);

std::string standings_csv(const Lineup& lineup, const std::vector<Place>& places);

}  // namespace gradekit
