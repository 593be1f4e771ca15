#pragma once

// What both public and hidden checks ask of the student's players.

#include "interface.hpp"
#include "model/generators.hpp"
#include "model/verdicts.hpp"

namespace zerosum {

template <class Body>
void with_new_player(const Moves& moves, const Body& body) {
  if (moves.side == Side::max) {
    body(student::MaxPlayer(moves.game));
  } else {
    body(student::MinPlayer(moves.game));
  }
}

// Each makes the moves with a new player, and judges it after every one.
void expect_one_added_each(const Moves& moves);
void expect_best_moves(const Moves& moves);
/// Both of the above.
void expect_right_moves(const Moves& moves);
void expect_right_percentages(const Moves& moves);

History play(const Match& match);

}  // namespace zerosum
