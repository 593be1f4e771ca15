#pragma once

// The inputs of the checks: how they are made smaller and shown.

#include <gradekit/picture.hpp>
#include <string>

#include "oracle/oracle.hpp"

namespace zerosum {

/// One new player, and the opponent's counts at each of its moves. No count ever decreases.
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
