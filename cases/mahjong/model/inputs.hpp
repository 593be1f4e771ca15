#pragma once

// What an opponent is asked: one struct for each of its three methods.

#include <optional>
#include <string>
#include <vector>

#include "oracle/oracle.hpp"

namespace mahjong {

/// For getDiscard.
struct Turn {
  Hand hand;
  bool someone_fishing = false;
};

/// For getPlayerSelection.
struct Offer {
  Hand hand;
  Tile discard = course::no_tile;
  int next = 0;
};

/// For determineCanRob.
struct Robbery {
  Hand hand;
  Tile tile = course::no_tile;
};

/// The wall for a whole hand.
struct Deal {
  std::string name;
  std::vector<Tile> wall;
};

inline std::string describe(const Deal& deal) {
  return deal.name;
}

/// Why the question could not come up in play, if it could not.
std::optional<std::string> find_flaw(const Turn& turn);
std::optional<std::string> find_flaw(const Offer& offer);
std::optional<std::string> find_flaw(const Robbery& robbery);

std::vector<int> legal_selections(const Offer& offer);
/// The rule that decides the discard, or 0 if a kong is to be made.
int deciding_rule(const Hand& hand);

/// Simpler questions that can come up in play and have the same sort of answer. A hand gets
/// smaller by trading three concealed tiles for an exposed meld that has no bearing on the rest.
std::vector<Turn> simpler(const Turn& turn);
std::vector<Offer> simpler(const Offer& offer);
std::vector<Robbery> simpler(const Robbery& robbery);

std::string describe(const Turn& turn);
std::string describe(const Offer& offer);
std::string describe(const Robbery& robbery);

/// The constants' names, by their values.
inline const std::vector<std::string> discard_codes{"DISCARD", "EITHER_MOVE", "DECLARED_KONG",
                                                    "EXTEND_PUNG"};
inline const std::vector<std::string> selection_codes{
    "NO_MOVE", "PICKUP", "CHOW2SIDES", "CHOW2DOWN", "CHOW2UP", "PUNG", "KONG", "MAHJONG"};
inline const std::vector<std::string> rob_codes{"WONT_ROB", "ROBBED_KONG"};

}  // namespace mahjong

// Reports print a call's arguments with these.

inline std::string describe(const Tile& tile) {
  return course::to_text(tile);
}

inline std::string describe(const Moves& /*move*/) {
  return "move";
}

namespace course {
inline std::string describe(const Hand& hand) {
  return to_text(hand);
}
}  // namespace course
