#pragma once

// Each generator tests one thing, so that one mistake fails one check. No board is won by both
// sides.

#include <cstdint>
#include <gradekit/dice.hpp>
#include <vector>

#include "model/grid.hpp"
#include "model/inputs.hpp"

namespace connect4 {

using gradekit::Dice;

/// Legal games that fill the board.
inline const Moves drawn_game = "601446526620224146201502535110560133353434";
inline const Moves game_won_at_the_last = "446242645246151053610055352142362336310001";

enum class Lines { across, upright, diagonal, in_top_row };

/// For each side, a board won by just one line, for every line of that kind. The four kinds share
/// out all 69 lines: those that touch the top row are in none of the first three.
std::vector<Script> won_boards(Lines kind);

/// Boards where the last checker joins two runs into five or more.
std::vector<Script> boards_with_long_runs();

/// Boards that nobody has won: three of a line, four with a gap, and four that line up only if
/// the board is taken to wrap round an edge.
std::vector<Script> near_misses();

struct ScriptShape {
  int length = 20;                 ///< At most
  int max_height = row_count - 1;  ///< So that a fault in the top row fails few checks
  bool removes = false;            ///< From columns that hold a checker
  bool idle_removes = false;       ///< From empty columns, and ones that do not exist
  bool clears = false;
};

Script random_script(const ScriptShape& shape, Dice& dice);

/// Shorter scripts of the same shape.
std::vector<Script> simpler(const Script& script, const ScriptShape& shape);

/// What makes a position worth asking about.
enum class Feature {
  any,
  last_ply_matters,  ///< One ply less gives other scores
  next_ply_matters,  ///< So does one ply more
  race,              ///< Both sides could win at once, so a search must stop at the first win
  full_column,
  fills_a_column,  ///< A move takes a top cell, and something is won or lost
  draw,            ///< Best play fills the board
  last_cell_wins,
};

struct PositionSpec {
  int plies = 1;
  Feature feature = Feature::any;
  int fewest_moves = 0;
  int most_moves = cell_count - 1;
  int max_height = row_count;
  int max_cost = 2'800;  ///< All of a search at 4 ply
};

/// A search from these positions never meets a full column, so a mistake about one fails no check.
PositionSpec in_the_open(int plies, Feature feature);

/// Few columns are left, so that searches are cheap, but the board cannot fill.
PositionSpec in_narrow_play(int plies, Feature feature, int max_cost = 400);

PositionSpec in_the_endgame(int plies, Feature feature, int empty_cells);

/// Plays at random until a position meets the spec. Throws std::logic_error if none does.
Question random_question(const PositionSpec& spec, std::uint64_t seed);

/// The same question with fewer moves, within the spec's limits on height and cost.
std::vector<Question> simpler(const Question& question, const PositionSpec& spec);

}  // namespace connect4
