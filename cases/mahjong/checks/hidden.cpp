#include <gradekit/generate.hpp>

#include "checks/properties.hpp"

namespace mahjong {
namespace {

using gradekit::for_all;

TEST(valid, any) {
  for_all(any_discard_turn, expect_valid_move, {.trials = 80});
}

TEST(kong, any) {
  for_all(any_kong_turn, expect_valid_move, {.trials = 60});
}

TEST(discard, tangled) {
  for_all(tangled_turn, expect_best_discard, {.trials = 100});
  for_all(dense_turn, expect_best_discard, {.trials = 6});
}

TEST(discard, any) {
  expect_discard_examples();
  for_all(any_discard_turn, expect_best_discard, {.trials = 150});
}

TEST(selection, any) {
  expect_selection_examples();
  for_all(any_offer, expect_highest_selection, {.trials = 150});
}

TEST(rob, any) {
  expect_rob_examples();
  for_all(any_robbery, expect_rob, {.trials = 100});
}

TEST(table, best) {
  expect_whole_hands(Strictness::best_moves, 2);
}

}  // namespace
}  // namespace mahjong
