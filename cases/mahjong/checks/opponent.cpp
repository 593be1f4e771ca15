#include <gradekit/generate.hpp>

#include "checks/properties.hpp"

namespace mahjong {
namespace {

using gradekit::for_all;

TEST(opponent, constructor) {
  const student::ComputerOpponent opponent(std::string("West"), 2000, 2);
  gradekit::expect_equal(opponent.getName(), std::string("West"));
  gradekit::expect_equal(opponent.getScore(), 2000);
  gradekit::expect_equal(opponent.getId(), 2);
}

TEST(valid, singles) {
  for_all(with_fishing(turn_by_rule(1)), expect_valid_move, {.trials = 30});
  for_all(with_fishing(turn_by_rule(2)), expect_valid_move, {.trials = 30});
}

TEST(valid, combined) {
  for_all(with_fishing(turn_by_rule(3)), expect_valid_move, {.trials = 15});
  for_all(with_fishing(covered_turn), expect_valid_move, {.trials = 15});
}

TEST(valid, melds) {
  for_all(with_fishing(melds_turn), expect_valid_move, {.trials = 80});
}

TEST(kong, reveal) {
  for_all(kong_turn(KongBy::revealing, false), expect_valid_move, {.trials = 25});
}

TEST(kong, extend) {
  for_all(kong_turn(KongBy::extending, false), expect_valid_move, {.trials = 25});
}

TEST(kong, reveal_fishing) {
  for_all(kong_turn(KongBy::revealing, true), expect_valid_move, {.trials = 25});
}

TEST(kong, extend_fishing) {
  for_all(kong_turn(KongBy::extending, true), expect_valid_move, {.trials = 25});
}

TEST(kong, several) {
  for_all(several_kongs_turn, expect_valid_move, {.trials = 50});
}

TEST(discard, examples) {
  expect_discard_examples();
}

TEST(discard, rule1) {
  for_all(turn_by_rule(1), expect_best_discard, {.trials = 120});
}

TEST(discard, rule2) {
  for_all(turn_by_rule(2), expect_best_discard, {.trials = 100});
}

TEST(discard, rule3) {
  for_all(turn_by_rule(3), expect_best_discard, {.trials = 80});
}

TEST(discard, covered) {
  for_all(covered_turn, expect_best_discard, {.trials = 50});
}

TEST(discard, honours) {
  for_all(honours_turn, expect_best_discard, {.trials = 120});
}

TEST(discard, edges) {
  for_all(edges_turn, expect_best_discard, {.trials = 200});
}

TEST(discard, outer) {
  for_all(outer_rule3_turn, expect_best_discard, {.trials = 130});
}

TEST(discard, melds) {
  for_all(melds_turn, expect_best_discard, {.trials = 80});
}

TEST(discard, unsorted) {
  for_all(unsorted_turn, expect_best_discard, {.trials = 40});
}

/// Hands that one opponent is given, one after the other.
struct TurnsInARow {
  std::vector<Turn> turns;
};

std::string describe(const TurnsInARow& row) {
  std::string text = "One opponent is asked about each of these hands in turn:";
  for (const Turn& turn : row.turns) {
    text += "\n" + course::to_text(turn.hand);
  }
  return text;
}

std::vector<TurnsInARow> simpler(const TurnsInARow& row) {
  std::vector<TurnsInARow> rows;
  for (std::size_t place = 0; row.turns.size() > 1 && place < row.turns.size(); ++place) {
    rows.push_back(row);
    rows.back().turns.erase(rows.back().turns.begin() + static_cast<std::ptrdiff_t>(place));
  }
  return rows;
}

void expect_best_discards(const TurnsInARow& row) {
  student::ComputerOpponent opponent(std::string("Opponent"), 0, 0);
  for (const Turn& turn : row.turns) {
    student::set_hand(opponent, turn.hand);
    expect_best(turn, ask(opponent, turn));
  }
}

TEST(discard, again) {
  for (const int rule : {1, 2, 3}) {
    const Generator<Turn> turn = turn_by_rule(rule);
    const auto three = [&](Dice& dice) {
      return TurnsInARow{{turn(dice), turn(dice), turn(dice)}};
    };
    for_all(three, expect_best_discards, {.trials = 8});
  }
}

TEST(selection, examples) {
  expect_selection_examples();
}

TEST(selection, mahjong) {
  for_all(mahjong_offer, expect_highest_selection, {.trials = 80});
}

TEST(selection, kong) {
  for_all(offer_for(Player::KONG), expect_highest_selection, {.trials = 15});
}

TEST(selection, pung) {
  for_all(offer_for(Player::PUNG), expect_highest_selection, {.trials = 15});
}

TEST(selection, chow_up) {
  for_all(offer_for(Player::CHOW2UP), expect_highest_selection, {.trials = 15});
}

TEST(selection, chow_down) {
  for_all(offer_for(Player::CHOW2DOWN), expect_highest_selection, {.trials = 15});
}

TEST(selection, chow_sides) {
  for_all(offer_for(Player::CHOW2SIDES), expect_highest_selection, {.trials = 15});
}

TEST(selection, pickup) {
  for_all(offer_for(Player::PICKUP), expect_highest_selection, {.trials = 40});
}

TEST(selection, no_move) {
  for_all(out_of_turn_offer, expect_highest_selection, {.trials = 40});
}

TEST(selection, next) {
  for_all(odd_next_offer, expect_highest_selection, {.trials = 25});
}

TEST(selection, priority) {
  for_all(contested_offer, expect_highest_selection, {.trials = 120});
}

TEST(selection, outer) {
  for_all(outer_offer, expect_highest_selection, {.trials = 150});
}

TEST(selection, melds) {
  for_all(melds_offer, expect_highest_selection, {.trials = 60});
}

TEST(rob, examples) {
  expect_rob_examples();
}

TEST(rob, concealed) {
  for_all(robbery_with_melds(0, 0), expect_rob, {.trials = 30});
}

TEST(rob, melds) {
  for_all(robbery_with_melds(1, 4), expect_rob, {.trials = 30});
}

TEST(table, legal) {
  expect_whole_hands(Strictness::legal_moves, 3);
}

}  // namespace
}  // namespace mahjong
