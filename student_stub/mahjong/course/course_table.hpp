#pragma once

// The table: it owns the wall, asks the players for decisions, and moves the tiles.

#include <array>
#include <cstdint>
#include <optional>
#include <stdexcept>
#include <vector>

#include "mahjong.hpp"

namespace course {

inline constexpr int seat_count = 4;
inline constexpr int tiles_dealt = 13;

struct Event {
  enum class Kind {
    deal,  ///< Has no tile
    draw,
    replacement,
    discard,
    claim_chow,
    claim_pung,
    claim_kong,
    claim_win,
    reveal_kong,
    extend_pung,
    rob_kong,
    win,  ///< Has no tile
  };
  Kind kind;
  int seat;
  Tile tile;
};

/// Told of each event once its tiles have moved.
class Spectator {
public:
  virtual ~Spectator() = default;
  virtual void see(const Event& event) = 0;
};

/// A player answered with something that the rules do not allow.
class IllegalMove : public std::runtime_error {
public:
  using std::runtime_error::runtime_error;
};

/// All 136 tiles. A seed gives the same order with every compiler.
std::vector<Tile> shuffled_wall(std::uint64_t seed);

/// Plays one hand, and returns the winner's seat, or nothing if the wall runs out. The winner takes
/// a point from each of the others. Throws IllegalMove.
///
/// Each seat in turn is dealt 13 tiles from the front of the wall, and seat 0 draws first.
/// Replacement tiles come from the back. A discard goes to the highest claim, and among equal
/// claims to the player whose turn comes soonest.
std::optional<int> play_hand(const std::array<Player*, seat_count>& players,
                             const std::vector<Tile>& wall, Spectator& spectator);

}  // namespace course
