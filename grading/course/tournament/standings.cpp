#include "grading/course/tournament/standings.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "grading/course/roster/csv.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

void count_game(Place& place, double score, bool was_forfeited) {
  ++(score == 1 ? place.wins : score == 0 ? place.losses : place.draws);
  place.forfeits += score == 0 && was_forfeited ? 1 : 0;
}

// A Bradley-Terry fit. Each player is also given one drawn game against a player rated 1500, which
// fixes the scale and keeps a perfect score finite. The margin takes the others' ratings as known.
void rate(std::vector<Place>& places, int games_per_pair) {
  constexpr int rounds = 500;
  const double elo_per_unit = 400 / std::log(10.0);
  std::vector<double> strengths(places.size(), 1);
  for (int round = 0; round < rounds; ++round) {
    std::vector<double> next = strengths;
    for (std::size_t i = 0; i < places.size(); ++i) {
      double expected = 0;
      double information = 0;
      for (std::size_t j = 0; j < places.size(); ++j) {
        const double chance = strengths[i] / (strengths[i] + (i == j ? 1 : strengths[j]));
        const int games = i == j ? 1 : games_per_pair;
        expected += games * chance;
        information += games * chance * (1 - chance);
      }
      // Half a Newton step, as all the players move at once.
      const double step = (places[i].score() + 0.5 - expected) / information / 2;
      next[i] *= std::exp(std::clamp(step, -1.0, 1.0));
      places[i].rating = 1500 + elo_per_unit * std::log(next[i]);
      places[i].rating_margin = 1.96 * elo_per_unit / std::sqrt(information);
    }
    strengths = next;
  }
}

std::pair<bool, double> result_of(const Place& place) {
  return {place.qualifies(), place.score()};
}

// The bonus goes by the share of the other qualifiers, the baseline among them, that an entry
// finished above. Those level with it count neither way.
void award(Place& place, const std::vector<Place>& places, const Lineup& lineup) {
  int above = 0;
  int below = 0;
  place.rank = 1;
  for (const Place& other : places) {
    const bool is_better = result_of(other) > result_of(place);
    place.rank += is_better && other.player != lineup.baseline() ? 1 : 0;
    above += is_better ? 1 : 0;
    below += other.qualifies() && result_of(other) < result_of(place) ? 1 : 0;
  }
  if (place.qualifies()) {
    const TournamentSettings& settings = lineup.settings;
    const double share = below == 0 ? 0 : static_cast<double>(below) / (above + below);
    const double bonus = (settings.max_points - settings.base_points) * share;
    place.points = std::round((settings.base_points + bonus) * 100) / 100;
  }
}

}  // namespace

std::vector<Place> rank_players(const Lineup& lineup, const std::vector<PlayedMatch>& matches) {
  const int counted = 2 * lineup.settings.openings;
  std::vector<Place> places;
  for (std::size_t player = 0; player <= lineup.baseline(); ++player) {
    places.push_back({player});
  }
  for (const PlayedMatch& match : matches) {
    double total = 0;
    for (std::size_t game = 0; game < match.games.size(); ++game) {
      const double score = match.score_of_first(game);
      total += score;
      if (game < static_cast<std::size_t>(counted)) {
        const bool was_forfeited = !match.games[game].forfeit.empty();
        count_game(places[match.pairing.first], score, was_forfeited);
        count_game(places[match.pairing.second], 1 - score, was_forfeited);
      }
    }
    if (match.pairing.second == lineup.baseline()) {
      places[match.pairing.first].against_baseline =
          total / static_cast<double>(match.games.size());
    }
  }
  rate(places, counted);
  for (std::size_t entrant = 0; entrant < lineup.baseline(); ++entrant) {
    award(places[entrant], places, lineup);
  }
  std::ranges::stable_sort(places, std::greater(), result_of);
  return places;
}

std::string standings_csv(const Lineup& lineup, const std::vector<Place>& places) {
  std::vector<Place> rows = places;
  std::erase_if(rows, [&](const Place& place) { return place.player == lineup.baseline(); });
  std::ranges::sort(rows, {}, [&](const Place& place) {
    return std::pair(place.rank, lineup.entrants[place.player].id);
  });
  std::string csv =
      csv_line({"id", "name", "rank", "points", "score", "wins", "draws", "losses", "forfeits",
                "against_baseline", "rating", "rating_margin", "files_digest"});
  for (const Place& row : rows) {
    const Entrant& entrant = lineup.entrants[row.player];
    csv +=
        csv_line({entrant.id, entrant.name, std::to_string(row.rank), format_points(row.points),
                  format_points(row.score()), std::to_string(row.wins), std::to_string(row.draws),
                  std::to_string(row.losses), std::to_string(row.forfeits),
                  fmt::format("{:.3f}", row.against_baseline), fmt::format("{:.0f}", row.rating),
                  fmt::format("{:.0f}", row.rating_margin), entrant.digest});
  }
  return csv;
}

}  // namespace gradekit
