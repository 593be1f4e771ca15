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

/// Thrown by an Evaluation that cannot answer.
struct Forfeit : std::runtime_error {
  using std::runtime_error::runtime_error;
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
  std::optional<int> winner;  ///< 0 for X, 1 for O
  std::string forfeit;        ///< Why the side to move lost, with the board
};

PlayedGame play_game(const std::array<Evaluation, 2>& sides, const Moves& opening, int plies);

}  // namespace connect4
