#pragma once

// What the checks of the whole program are made of. Its matrices are random and out of our hands,
// so each check is sized for a correct program to fail less than once in a billion runs, and for a
// wrong one to pass about as seldom. No check compares two runs: a program seeded by the clock
// prints the same matrix twice.

#include <string>
#include <vector>

namespace zerosum {

struct Size {
  int rows;
  int columns;
};

/// With each list of arguments, the program says something and exits non-zero.
void expect_refusals(const std::vector<std::vector<std::string>>& argument_lists);
/// It exits with 0 and prints a matrix of this size.
void expect_matrices(const std::vector<Size>& sizes);
void expect_full_range();
/// It prints a percentage for every move, and each player's sum to 100.
void expect_percentage_lines(const std::vector<Size>& sizes);
/// The percentages are nearly optimal in the matrix that it printed. At most 10 by 10.
void expect_fitting_percentages(const std::vector<Size>& sizes);
void expect_enough_rounds();

}  // namespace zerosum
