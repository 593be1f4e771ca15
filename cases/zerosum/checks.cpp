#include <gtest/gtest.h>

#include "program.hpp"
#include "properties.hpp"

namespace zerosum {
namespace {

TEST(inheritance, max) {
  expect_derived(Side::max);
}

TEST(inheritance, min) {
  expect_derived(Side::min);
}

TEST(counts, max_start) {
  expect_zero_at_first(plain_moves(Side::max), 8);
}

TEST(counts, min_start) {
  expect_zero_at_first(plain_moves(Side::min), 8);
}

TEST(counts, max_adds) {
  expect_moves(plain_moves(Side::max), Demand::one_added, 20);
}

TEST(counts, min_adds) {
  expect_moves(plain_moves(Side::min), Demand::one_added, 20);
}

TEST(counts, separate) {
  expect_separate_counts();
}

TEST(moves, max_examples) {
  expect_example_steps(Side::max);
}

TEST(moves, min_examples) {
  expect_example_steps(Side::min);
}

TEST(moves, max) {
  expect_moves(plain_moves(Side::max), Demand::best_move, 60);
}

TEST(moves, min) {
  expect_moves(plain_moves(Side::min), Demand::best_move, 60);
}

TEST(moves, first) {
  expect_moves(first_move, Demand::both, 12);
}

TEST(moves, max_ties) {
  expect_moves(tied_moves(Side::max), Demand::both, 40);
}

TEST(moves, min_ties) {
  expect_moves(tied_moves(Side::min), Demand::both, 40);
}

TEST(moves, max_losing) {
  expect_moves(losing_moves(Side::max), Demand::best_move, 30);
}

TEST(moves, min_losing) {
  expect_moves(losing_moves(Side::min), Demand::best_move, 30);
}

TEST(moves, max_shapes) {
  expect_moves(oblong_moves(Side::max), Demand::best_move, 40);
}

TEST(moves, min_shapes) {
  expect_moves(oblong_moves(Side::min), Demand::best_move, 40);
}

TEST(percentages, max) {
  expect_moves(plain_moves(Side::max), Demand::percentages, 25);
}

TEST(percentages, min) {
  expect_moves(plain_moves(Side::min), Demand::percentages, 25);
}

TEST(convergence, documented) {
  expect_known_games(Games::with_ranges);
}

TEST(convergence, square) {
  expect_converging(square_match, 8);
}

TEST(convergence, shapes) {
  expect_converging(oblong_match, 14);
}

TEST(convergence, special) {
  expect_converging(special_match, 20);
}

TEST(convergence, known) {
  expect_known_games(Games::without_ranges);
}

TEST(program, argument_count) {
  expect_refusals({{}, {"3"}, {"3", "3", "3"}});
}

TEST(program, argument_range) {
  expect_refusals({{"0", "3"}, {"3", "0"}, {"-2", "3"}, {"3", "-2"}, {"101", "2"}, {"2", "101"}});
}

TEST(program, argument_words) {
  expect_refusals({{"three", "3"}, {"3", "x"}, {"99999999999999999999", "3"}});
}

TEST(program, matrix) {
  expect_matrices({{3, 7}, {1, 1}, {100, 1}, {2, 100}});
}

TEST(program, range) {
  expect_full_range();
}

TEST(program, lines) {
  expect_percentage_lines({{1, 1}, {6, 6}});
}

TEST(program, fit) {
  expect_fitting_percentages({{10, 10}, {9, 9}, {8, 8}, {7, 7}});
}

TEST(program, shapes) {
  expect_fitting_percentages({{2, 9}, {8, 3}});
}

}  // namespace
}  // namespace zerosum
