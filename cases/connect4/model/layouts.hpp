// Boards built to test one thing. No board here is ever won by both sides.
#pragma once

#include <cstdint>
#include <vector>

#include "model/grid.hpp"

namespace connect4 {

// Legal games that fill the board.
inline const Moves kDrawnGame = "601446526620224146201502535110560133353434";
inline const Moves kGameWonAtTheLast = "446242645246151053610055352142362336310001";

enum class Lines { Across, Upright, Diagonal, InTopRow };

// For each side, a board won by just one line, for every line of that kind. The four kinds share
// out all 69 lines: those that touch the top row are in none of the first three.
std::vector<Script> won_boards(Lines kind);

// Boards where the last checker joins two runs into five or more.
std::vector<Script> boards_with_long_runs();

// Boards that nobody has won: three of a line, four with a gap, and four that line up only if
// the board is taken to wrap round an edge.
std::vector<Script> near_misses();

struct ScriptShape {
  int length = 20;             // at most
  int max_height = kRows - 1;  // so that a fault in the top row is not charged everywhere
  bool removes = false;        // from columns that hold a checker
  bool idle_removes = false;   // from empty columns, and ones that do not exist
  bool clears = false;
};

Script random_script(const ScriptShape& shape, std::uint64_t seed);

// Shorter scripts of the same shape.
std::vector<Script> smaller_scripts(const Script& script, const ScriptShape& shape);

}  // namespace connect4
