#include <gtest/gtest.h>

#include "properties.hpp"

namespace mahjong {
namespace {

TEST(opponent, constructor) {
  expect_constructor_passes_arguments();
}

TEST(valid, singles) {
  expect_valid_moves(with_fishing(turn_by_rule(1)), 30);
  expect_valid_moves(with_fishing(turn_by_rule(2)), 30);
}

TEST(valid, combined) {
  expect_valid_moves(with_fishing(turn_by_rule(3)), 15);
  expect_valid_moves(with_fishing(covered_turn), 15);
}

TEST(valid, melds) {
  expect_valid_moves(with_fishing(melds_turn), 80);
}

TEST(kong, reveal) {
  expect_valid_moves(kong_turn(KongBy::revealing, false), 25);
}

TEST(kong, extend) {
  expect_valid_moves(kong_turn(KongBy::extending, false), 25);
}

TEST(kong, reveal_fishing) {
  expect_valid_moves(kong_turn(KongBy::revealing, true), 25);
}

TEST(kong, extend_fishing) {
  expect_valid_moves(kong_turn(KongBy::extending, true), 25);
}

TEST(kong, several) {
  expect_valid_moves(several_kongs_turn, 50);
}

TEST(discard, examples) {
  expect_discard_examples();
}

TEST(discard, rule1) {
  expect_best_discards(turn_by_rule(1), 120);
}

TEST(discard, rule2) {
  expect_best_discards(turn_by_rule(2), 100);
}

TEST(discard, rule3) {
  expect_best_discards(turn_by_rule(3), 80);
}

TEST(discard, covered) {
  expect_best_discards(covered_turn, 50);
}

TEST(discard, honours) {
  expect_best_discards(honours_turn, 120);
}

TEST(discard, edges) {
  expect_best_discards(edges_turn, 200);
}

TEST(discard, outer) {
  expect_best_discards(outer_rule3_turn, 130);
}

TEST(discard, melds) {
  expect_best_discards(melds_turn, 80);
}

TEST(discard, unsorted) {
  expect_best_discards(unsorted_turn, 40);
}

TEST(discard, again) {
  expect_best_discards_in_a_row(turn_by_rule(1), 8);
  expect_best_discards_in_a_row(turn_by_rule(2), 8);
  expect_best_discards_in_a_row(turn_by_rule(3), 8);
}

TEST(selection, examples) {
  expect_selection_examples();
}

TEST(selection, mahjong) {
  expect_highest_selections(mahjong_offer, 80);
}

TEST(selection, kong) {
  expect_highest_selections(offer_for(Player::KONG), 15);
}

TEST(selection, pung) {
  expect_highest_selections(offer_for(Player::PUNG), 15);
}

TEST(selection, chow_up) {
  expect_highest_selections(offer_for(Player::CHOW2UP), 15);
}

TEST(selection, chow_down) {
  expect_highest_selections(offer_for(Player::CHOW2DOWN), 15);
}

TEST(selection, chow_sides) {
  expect_highest_selections(offer_for(Player::CHOW2SIDES), 15);
}

TEST(selection, pickup) {
  expect_highest_selections(offer_for(Player::PICKUP), 40);
}

TEST(selection, no_move) {
  expect_highest_selections(out_of_turn_offer, 40);
}

TEST(selection, next) {
  expect_highest_selections(odd_next_offer, 25);
}

TEST(selection, priority) {
  expect_highest_selections(contested_offer, 120);
}

TEST(selection, outer) {
  expect_highest_selections(outer_offer, 150);
}

TEST(selection, melds) {
  expect_highest_selections(melds_offer, 60);
}

TEST(rob, examples) {
  expect_rob_examples();
}

TEST(rob, concealed) {
  expect_robbing(robbery_with_melds(0, 0), 30);
}

TEST(rob, melds) {
  expect_robbing(robbery_with_melds(1, 4), 30);
}

TEST(table, legal) {
  expect_whole_hands(Standard::legal, 3);
}

}  // namespace
}  // namespace mahjong
