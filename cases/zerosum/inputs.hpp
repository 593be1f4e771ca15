#pragma once

// The inputs of the checks: how they are generated, made smaller and shown.

#include <functional>
#include <gradekit/picture.hpp>
#include <random>
#include <string>

#include "oracle.hpp"

namespace zerosum {

/// One new player, and the opponent's counts at each of its moves. Those never fall.
struct Moves {
  Side side = Side::max;
  Matrix game;
  std::vector<Counts> opponent;
};

/// Two new players against each other.
struct Match {
  Matrix game;
  int rounds = 0;
  std::string name;
};

using Random = std::mt19937_64;
template <class Input>
using Generator = std::function<Input(Random&)>;

// A slip in one edge case must cost once. So unless its name says otherwise, a generator of Moves
// keeps to small square games, and to positions with one best move, whose total favours the mover.

Generator<Moves> plain_moves(Side side);
/// Either side, against counts that are all 0.
Moves first_move(Random& random);
/// Several moves are best, and some are not.
Generator<Moves> tied_moves(Side side);
/// No total favours the mover: none is above 0 for max, or below 0 for min.
Generator<Moves> losing_moves(Side side);
/// Games that are not square, with 1 to 100 moves a side.
Generator<Moves> oblong_moves(Side side);
/// Either side. Entries reach 100 and counts a million, and totals may differ by only 1.
Moves extreme_moves(Random& random);

Match square_match(Random& random);
/// One row, one column, or otherwise not square.
Match oblong_match(Random& random);
/// Square and all negative, all positive, constant, with a saddle point or with dominated moves.
Match special_match(Random& random);

std::vector<Moves> simpler(const Moves& moves);
std::vector<Match> simpler(const Match& match);

std::string class_name(Side side);
/// "row 2" or "column 0".
std::string move_name(Side side, int move);
/// With the numbers of its rows and columns.
std::string show_game(const Matrix& game);
/// The entries of these moves are coloured: one red, any others green.
gradekit::Picture draw_choice(const Matrix& game, Side side, int red,
                              const std::vector<int>& green);

std::string describe(const Moves& moves);
std::string describe(const Match& match);
gradekit::Picture draw(const Match& match);

}  // namespace zerosum
