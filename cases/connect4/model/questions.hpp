// Positions to ask for scores, found by playing at random until one has what a check is after.
#pragma once

#include <cstdint>
#include <gradekit/picture.hpp>
#include <string>
#include <vector>

#include "oracle/solver.hpp"

namespace connect4 {

struct Question {
  Moves moves;
  int plies = 0;

  Position position() const { return Position::after(moves); }
  bool can_fill_board() const { return static_cast<int>(moves.size()) + plies >= kCells; }
};

std::string describe(const Question& question);
gradekit::Picture draw(const Question& question);

Scores true_scores(const Question& question);

// "50 50 -1 100 50 50 50"
std::string show_scores(const Scores& scores);

// A sentence on why a column scores what it does.
std::string explain_score(const Question& question, int col);

// How many moves the assignment's plain recursion makes. It stops counting soon after `limit`.
int plain_cost(const Position& position, int plies, int limit);

// What makes a position worth asking about.
enum class Feature {
  Any,
  LastPlyMatters,  // one ply less gives other scores
  NextPlyMatters,  // so does one ply more
  Race,            // both sides could win at once, so a search must stop at the first win
  FullColumn,
  FillsAColumn,  // a move takes a top cell, and something is won or lost
  Draw,          // best play fills the board
  LastCellWins,
};

struct Aim {
  int plies = 1;
  Feature feature = Feature::Any;
  int fewest_moves = 0;
  int most_moves = kCells - 1;
  int max_height = kRows;
  int max_cost = 2'800;  // all of a search at 4 ply
};

// A search from these positions never meets a full column, so that slips there cost nothing more.
Aim in_the_open(int plies, Feature feature);

// Few columns are left, so that searches are cheap, but the board cannot fill.
Aim in_narrow_play(int plies, Feature feature, int max_cost = 400);

Aim in_the_endgame(int plies, Feature feature, int empty_cells);

// Throws std::logic_error if no position meets the aim.
Question random_question(const Aim& aim, std::uint64_t seed);

// The same question with fewer moves, within the aim's limits on height and cost.
std::vector<Question> smaller_questions(const Question& question, const Aim& aim);

}  // namespace connect4
