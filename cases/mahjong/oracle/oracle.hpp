#pragma once

// The right answers. The oracle works on how many of each kind a hand holds, and shares no
// reasoning with the reference (which searches sets of tile ids) or with the course's win test.

#include <array>
#include <vector>

#include "course/course_tiles.hpp"

namespace mahjong {

using course::Hand;
/// Tiles by their course::kind_of.
using Kinds = std::vector<int>;
using Counts = std::array<int, course::kind_count>;

inline constexpr int suit_size = 9;
inline constexpr int first_honour = 27;

Counts count_kinds(const std::vector<Tile>& tiles);
Counts count_with_exposed(const Hand& hand);
std::vector<Tile> tiles_of(const Kinds& kinds);
bool starts_chow(int kind);

/// Whether the tiles are all in sets but for one pair.
bool is_complete(const Counts& counts);
bool completes(const Hand& hand, Tile extra);
/// How many tiles the best arrangement leaves uncovered.
int fewest_uncovered(Counts counts);
int fewest_uncovered_without(Counts counts, int kind);
/// The combinations of a best arrangement, with each uncovered tile as a part by itself.
std::vector<Kinds> best_arrangement(Counts counts);

bool is_in_chow(const Counts& counts, int kind);
/// The distance to the nearest other kind of its ordinary suit: 1, 2, or 3 for anything more.
int neighbour_distance(const Counts& counts, int kind);
/// The discard rule that a held kind falls under: 1 for an unconditional single, 2 for a half
/// single, and 3 for a tile in a combination.
int rule_of(const Counts& counts, int kind);

struct BestDiscards {
  int rule = 0;  ///< The one that decides
  Kinds kinds;
};

BestDiscards best_discards(const Counts& counts);

/// The tiles that reveal a kong or extend a pung.
Kinds kong_kinds(const Hand& hand);
/// What getDiscard must return along with a tile that it holds.
int code_for(const Hand& hand, Tile tile, bool someone_fishing);

/// Highest first, so the last is PICKUP or NO_MOVE.
std::vector<int> legal_selections(const Hand& hand, Tile discard, bool in_turn);

}  // namespace mahjong
