#include <gtest/gtest.h>

#include "program.hpp"
#include "properties.hpp"

namespace zerosum {
namespace {

TEST(counts, long) {
  expect_long_count();
}

TEST(moves, range) {
  expect_moves(extreme_moves, Demand::both, 120);
}

TEST(moves, in_play) {
  expect_best_moves_in_play(square_match, 4);
}

TEST(percentages, shapes) {
  expect_moves(oblong_moves(Side::max), Demand::percentages, 10);
  expect_moves(oblong_moves(Side::min), Demand::percentages, 10);
}

TEST(program, rounds) {
  expect_enough_rounds();
}

}  // namespace
}  // namespace zerosum
