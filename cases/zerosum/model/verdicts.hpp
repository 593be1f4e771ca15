#pragma once

// Judges what a player reported. Each `expect_` ends the trial, with the reason, unless it passes.

#include <string>

#include "model/inputs.hpp"

namespace zerosum {

/// One call of chooseMove, with the mover's own counts on either side of it.
struct Step {
  Side side;
  Counts opponent;
  Counts before;
  Counts after;
};

void expect_zero_counts(const Matrix& game, Side side, const Counts& counts);
void expect_one_added(const Matrix& game, const Step& step);
/// The count of some best move rose. expect_one_added checks by how much, and the other counts.
void expect_best_move(const Matrix& game, const Step& step);
void expect_percentages(const Counts& counts, const std::vector<double>& percentages);

/// The mover's counts after each move of a match, max's first.
using History = std::vector<Counts>;

/// The first move that did not add one to the count of a best move.
std::optional<Step> first_wrong_move(const Match& match, const History& history);
/// What a match must reach. A match in which every move was best passes whatever it reaches.
struct ConvergenceGoal {
  std::optional<double> value;    ///< Both ends of the bracket must be within the allowed gap of it
  std::vector<double> first_row;  ///< The least and the most per cent, if not empty
  std::vector<double> first_column;
};
void expect_convergence(const Match& match, const History& history, const ConvergenceGoal& goal);

}  // namespace zerosum
