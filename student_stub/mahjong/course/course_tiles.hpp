#pragma once

// Counting tiles, the test for a win, and the usual notation: 123m456p789s11z is three chows, of
// characters, circles and bamboo, and a pair of winds. 1z-4z are the winds and 5z-7z the dragons.

#include <string>
#include <vector>

#include "mahjong.hpp"

namespace course {

inline constexpr int kind_count = 34;
inline constexpr int copies_of_a_kind = 4;
/// What Moves holds until getDiscard fills it in.
inline constexpr Tile no_tile{Suit::Characters, 0};

/// False for the likes of a 10 of bamboo or a fifth wind.
bool exists(Tile tile);
/// Kinds are numbered from 0 (1m) to 33 (7z). The tile must exist.
int kind_of(Tile tile);
Tile tile_of(int kind);
std::vector<Tile> tiles_of(const Meld& meld);

int count_concealed(const Hand& hand, Tile tile);
/// Concealed and exposed together.
int count_all(const Hand& hand, Tile tile);
bool has_exposed_pung(const Hand& hand, Tile tile);

/// Four sets and a pair, exposed melds included.
bool has_won(const Hand& hand);
bool wins_with(const Hand& hand, Tile extra);

std::string to_text(Tile tile);
/// Sorted. The tiles must exist.
std::string to_text(const std::vector<Tile>& tiles);
/// Exposed melds follow in brackets: "2234m55z [789s] [1111z] [333p]".
std::string to_text(const Hand& hand);

/// The reverse of to_text, keeping the order of the tiles. Both throw std::invalid_argument.
std::vector<Tile> parse_tiles(const std::string& text);
Hand parse_hand(const std::string& text);

}  // namespace course
