#pragma once

// Games between two evaluations. The board and the search are ours, and the same for both.

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "oracle/position.hpp"

namespace connect4 {

/// How good the board is after each of `lines`, for the side that is to move after `moves`.
using Evaluation =
    std::function<std::vector<double>(const Moves& moves, const std::vector<Moves>& lines)>;

/// Thrown for a move that loses the game by the tournament's rules.
struct Forfeit : std::runtime_error {
  enum class Cause { no_answer, too_slow, not_zero_when_lost, not_positive };

  Forfeit(Cause cause, const std::string& message) : std::runtime_error(message), cause(cause) {}

  Cause cause;
};

/// The assignment's `evaluate`.
std::vector<double> plain_evaluation(const Moves& moves, const std::vector<Moves>& lines);

/// The move that minimax likes best. Ties are broken by the position alone, so equal evaluations
/// play alike. Throws Forfeit for a value that the assignment does not allow.
int choose_move(const Evaluation& evaluation, const Moves& moves, int plies);

/// A seed's openings differ from each other, and none holds a quick forced win.
Moves opening(std::uint64_t seed, int number);

struct PlayedGame {
  Moves moves;
  std::optional<int> winner;       ///< 0 for X, 1 for O
  std::optional<Forfeit> forfeit;  ///< By the side to move
};

PlayedGame play_game(const std::array<Evaluation, 2>& sides, const Moves& opening, int plies);

}  // namespace connect4
