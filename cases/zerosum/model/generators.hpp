#pragma once

// Each generator tests one edge case, so that one mistake fails one check. Unless it says
// otherwise, a generator of Moves gives small square games with one best move, whose total favours
// the mover.

#include <gradekit/dice.hpp>

#include "model/inputs.hpp"

namespace zerosum {

using gradekit::Dice;
using gradekit::Generator;

Generator<Moves> plain_moves(Side side);
/// A player that is made and never moves.
Generator<Moves> no_moves(Side side);
/// Either side, against counts that are all 0.
Moves first_move(Dice& dice);
/// Several moves are best, and some are not.
Generator<Moves> tied_moves(Side side);
/// No total favours the mover: none is above 0 for max, or below 0 for min.
Generator<Moves> losing_moves(Side side);
/// Games that are not square, with 1 to 100 moves a side.
Generator<Moves> oblong_moves(Side side);
/// Either side. Entries reach 100 and counts a million, and totals may differ by only 1.
Moves extreme_moves(Dice& dice);

Match square_match(Dice& dice);
/// One row, one column, or otherwise not square.
Match oblong_match(Dice& dice);
/// Square and all negative, all positive, constant, with a saddle point or with dominated moves.
Match special_match(Dice& dice);

}  // namespace zerosum
