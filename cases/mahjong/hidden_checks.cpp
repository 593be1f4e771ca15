#include <gtest/gtest.h>

#include "properties.hpp"

namespace mahjong {
namespace {

TEST(valid, any) {
  expect_valid_moves(any_discard_turn, 80);
}

TEST(kong, any) {
  expect_valid_moves(any_kong_turn, 60);
}

TEST(discard, tangled) {
  expect_best_discards(tangled_turn, 100);
  expect_best_discards(dense_turn, 6);
}

TEST(discard, any) {
  expect_discard_examples();
  expect_best_discards(any_discard_turn, 150);
}

TEST(selection, any) {
  expect_selection_examples();
  expect_highest_selections(any_offer, 150);
}

TEST(rob, any) {
  expect_rob_examples();
  expect_robbing(any_robbery, 100);
}

TEST(table, best) {
  expect_whole_hands(Standard::best, 2);
}

}  // namespace
}  // namespace mahjong
