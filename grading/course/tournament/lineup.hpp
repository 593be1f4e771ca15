#pragma once

// Who plays whom in a round robin.

#include <string>
#include <vector>

#include "gradekit/tournament.hpp"
#include "grading/assignment/tournament_settings.hpp"

namespace gradekit {

struct Entrant {
  std::string id;
  std::string name;
  std::string digest;  ///< Of its files
};

struct Absentee {
  std::string id;
  std::string reason;
};

/// All that is settled before the first game. It is equal for the shards of one run.
struct Lineup {
  std::string title;
  std::string rules_digest;  ///< Of the judge, the compiler and gradekit
  std::uint64_t seed = 0;
  TournamentSettings settings;
  tournament::Arena arena;
  /// Sorted by digest, so that neither games nor the order of equals depend on who sent what.
  std::vector<Entrant> entrants;
  std::vector<Absentee> absentees;

  /// Players are numbered as the entrants are, and the baseline comes after them.
  std::size_t baseline() const { return entrants.size(); }
};

struct Pairing {
  std::size_t first = 0;
  std::size_t second = 0;  ///< Greater than `first`
  int openings = 0;
  std::string key;  ///< Names all that its games depend on
};

/// Each player against each other, the baseline included.
std::vector<Pairing> pair_up(const Lineup& lineup);

struct PlayedMatch {
  Pairing pairing;
  std::vector<tournament::Game> games;  ///< The first player has side 0 in the even ones

  /// 1, 0.5 or 0.
  double score_of_first(std::size_t game) const;
};

}  // namespace gradekit
