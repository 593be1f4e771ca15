#pragma once

// What the checks of the two classes are made of.

#include "inputs.hpp"

namespace zerosum {

enum class Demand { one_added, best_move, both, percentages };

void expect_derived(Side side);
void expect_zero_at_first(const Generator<Moves>& inputs, int trials);
/// Holds every move to the demand.
void expect_moves(const Generator<Moves>& inputs, Demand demand, int trials);
void expect_separate_counts();
/// More moves than 16 bits can count.
void expect_long_count();

void expect_converging(const Generator<Match>& matches, int trials);
void expect_best_moves_in_play(const Generator<Match>& matches, int trials);

// The entries of the case files.
void expect_example_steps(Side side);
/// The games that give a range for the first row or column, or else the others.
enum class Games { with_ranges, without_ranges };
void expect_known_games(Games games);

}  // namespace zerosum
