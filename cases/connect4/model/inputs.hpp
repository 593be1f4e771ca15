#pragma once

// A position and a depth to ask for scores, with its right answer and how it is shown.

#include <gradekit/picture.hpp>
#include <string>
#include <vector>

#include "oracle/solver.hpp"

namespace connect4 {

struct Question {
  Moves moves;
  int plies = 0;

  Position position() const { return Position::after(moves); }
  bool can_fill_board() const { return static_cast<int>(moves.size()) + plies >= cell_count; }
};

std::string describe(const Question& question);
gradekit::Picture draw(const Question& question);

Scores scores_at(const Position& position, int plies);
Scores true_scores(const Question& question);
/// The columns with the highest score, from the left.
std::vector<int> best_columns(const Scores& scores);

/// "50 50 -1 100 50 50 50"
std::string show_scores(const Scores& scores);

/// A sentence on why a column scores what it does.
std::string explain_score(const Question& question, int col);

/// How many moves the assignment's plain recursion makes. It stops counting soon after `limit`.
int plain_cost(const Position& position, int plies, int limit);

}  // namespace connect4
