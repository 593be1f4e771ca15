// A generator that never reaches its state would leave a check that cannot fail.

#include <gtest/gtest.h>

#include <algorithm>
#include <set>

#include "model/generators.hpp"

namespace mahjong {
namespace {

constexpr int samples = 200;

template <class Question>
std::vector<Question> sample(const Generator<Question>& generate) {
  Dice dice(7);
  std::vector<Question> questions;
  for (int count = 0; count < samples; ++count) {
    questions.push_back(generate(dice));
    EXPECT_EQ(find_flaw(questions.back()), std::nullopt) << describe(questions.back());
  }
  return questions;
}

/// The different values that `feature` takes on a sample.
template <class Question, class Feature>
auto seen(const Generator<Question>& generate, const Feature& feature) {
  std::set<decltype(feature(Question()))> values;
  for (const Question& question : sample(generate)) {
    values.insert(feature(question));
  }
  return values;
}

template <class Question, class Test>
int percent(const Generator<Question>& generate, const Test& test) {
  return static_cast<int>(std::ranges::count_if(sample(generate), test)) * 100 / samples;
}

using Set = std::set<int>;
const auto rule = [](const Turn& turn) { return deciding_rule(turn.hand); };
const auto melds = [](const auto& question) {
  return static_cast<int>(question.hand.exposed.size());
};
const auto answer = [](const Offer& offer) { return legal_selections(offer).front(); };

bool holds(const Hand& hand, const std::string& tiles) {
  return std::ranges::all_of(course::parse_tiles(tiles),
                             [&](Tile tile) { return course::count_concealed(hand, tile) > 0; });
}

bool is_fishing(const Hand& hand) {
  return std::ranges::any_of(tiles_of(all_kinds()),
                             [&](Tile tile) { return completes(hand, tile); });
}

TEST(Turns, ReachEachRuleAndKeepClearOfTheEdges) {
  for (const int number : {1, 2, 3}) {
    EXPECT_EQ(seen(turn_by_rule(number), rule), Set{number});
    for (const Turn& turn : sample(turn_by_rule(number))) {
      EXPECT_TRUE(std::ranges::all_of(turn.hand.concealed, [](Tile tile) {
        return tile.suit < Suit::Winds && tile.number >= 2 && tile.number <= 8;
      })) << describe(turn);
    }
  }
  EXPECT_EQ(seen<Turn>(honours_turn, rule), (Set{1, 2}));
  EXPECT_EQ(seen<Turn>(edges_turn, rule), (Set{1, 2}));
  EXPECT_EQ(seen<Turn>(outer_rule3_turn, rule), Set{3});
  EXPECT_EQ(seen<Turn>(any_discard_turn, rule), (Set{1, 2, 3}));
}

TEST(Turns, ReachTheHardCasesOfRule3) {
  const auto uncovered = [](const Turn& turn) {
    return fewest_uncovered(count_kinds(turn.hand.concealed));
  };
  const auto is_quick = [](const Turn& turn) {
    return count_combinations(turn.hand) <= few_combinations;
  };
  EXPECT_EQ(seen<Turn>(covered_turn, uncovered), Set{0});
  EXPECT_GT(percent(turn_by_rule(3), [&](const Turn& turn) { return uncovered(turn) > 0; }), 50);
  EXPECT_EQ(percent<Turn>(tangled_turn, is_quick), 100);
  EXPECT_EQ(percent<Turn>(dense_turn, is_quick), 0);
}

TEST(Turns, ReachFalseAndTrueRunsOfHonoursAndEdges) {
  for (const char* run : {"123z", "234z", "567z", "45z", "9s1z"}) {
    EXPECT_GE(percent<Turn>(honours_turn, [&](const Turn& t) { return holds(t.hand, run); }), 3)
        << run;
  }
  for (const char* run : {"123m", "789s", "891p", "912s", "89m1p", "9p12s"}) {
    EXPECT_GE(percent<Turn>(edges_turn, [&](const Turn& t) { return holds(t.hand, run); }), 3)
        << run;
  }
}

TEST(Turns, ReachEveryNumberAndKindOfMeld) {
  EXPECT_EQ(seen<Turn>(melds_turn, melds), (Set{1, 2, 3, 4}));
  EXPECT_EQ(seen<Turn>(melds_turn, [](const Turn& t) { return t.hand.exposed[0].kind; }).size(), 3);
  EXPECT_EQ(seen<Turn>(melds_turn, rule), (Set{1, 2, 3}));
}

TEST(Turns, ReachEveryKongCode) {
  const auto code = [](const Turn& turn) {
    return code_for(turn.hand, course::tile_of(kong_kinds(turn.hand).at(0)), turn.someone_fishing);
  };
  EXPECT_EQ(seen(kong_turn(KongBy::revealing, false), code), Set{Player::EITHER_MOVE});
  EXPECT_EQ(seen(kong_turn(KongBy::extending, false), code), Set{Player::EITHER_MOVE});
  EXPECT_EQ(seen(kong_turn(KongBy::revealing, true), code), Set{Player::DECLARED_KONG});
  EXPECT_EQ(seen(kong_turn(KongBy::extending, true), code), Set{Player::EXTEND_PUNG});
  EXPECT_EQ(seen<Turn>(any_kong_turn, melds), (Set{0, 1, 2, 3, 4}));
  EXPECT_EQ(seen<Turn>(several_kongs_turn, [](const Turn& t) { return kong_kinds(t.hand).size(); }),
            (std::set<std::size_t>{2, 3}));
}

TEST(Offers, ReachEverySelection) {
  for (int selection = Player::PICKUP; selection <= Player::KONG; ++selection) {
    EXPECT_EQ(seen(offer_for(selection), answer), Set{selection});
  }
  EXPECT_EQ(seen<Offer>(out_of_turn_offer, answer), Set{Player::NO_MOVE});
  EXPECT_EQ(seen<Offer>(mahjong_offer, answer), (Set{0, 1, 7}));
  EXPECT_EQ(seen<Offer>(odd_next_offer, answer), (Set{1, 2, 3, 4}));
  EXPECT_EQ(seen<Offer>(outer_offer, answer), (Set{1, 2, 3, 4, 5, 6}));
  EXPECT_EQ(seen<Offer>(any_offer, answer).size(), 8);
  EXPECT_EQ(seen<Offer>(melds_offer, melds), (Set{1, 2, 3, 4}));
}

TEST(Offers, SetEveryClaimAgainstEveryLowerOne) {
  std::set<std::pair<int, int>> contests;
  for (const Offer& offer : sample<Offer>(contested_offer)) {
    const std::vector<int> legal = legal_selections(offer);
    for (std::size_t lower = 1; lower + 1 < legal.size(); ++lower) {
      contests.emplace(legal.front(), legal[lower]);
    }
  }
  EXPECT_EQ(contests.size(), 15);
}

TEST(Robberies, AreOfFishingHandsThatWinOrJustMiss) {
  const auto wins = [](const Robbery& robbery) { return completes(robbery.hand, robbery.tile); };
  const auto just_misses = [&](const Robbery& one) { return !wins(one) && is_fishing(one.hand); };
  for (const Generator<Robbery>& robberies :
       {robbery_with_melds(0, 0), robbery_with_melds(1, 4), Generator<Robbery>(any_robbery)}) {
    EXPECT_GT(percent(robberies, wins), 25);
    EXPECT_GT(percent(robberies, just_misses), 15);
  }
}

TEST(Robberies, AreNeverOfATileThatTheHandHolds) {
  const Robbery of_a_pair{course::parse_hand("456m123456s2z [777p]"), {Suit::Winds, 2}};
  EXPECT_EQ(find_flaw(of_a_pair), "all four of 2z are in the kong, so the hand can hold none");
  const auto held = [](const Robbery& one) { return course::count_all(one.hand, one.tile); };
  EXPECT_EQ(seen<Robbery>(any_robbery, held), Set{0});
}

TEST(Shrinking, KeepsTheRuleAndEndsWithFewConcealedTiles) {
  std::size_t tiles_left = 0;
  for (Turn turn : sample(turn_by_rule(2))) {
    for (std::vector<Turn> next = simpler(turn); !next.empty(); next = simpler(turn)) {
      turn = next.front();
      ASSERT_EQ(find_flaw(turn), std::nullopt) << describe(turn);
      ASSERT_EQ(deciding_rule(turn.hand), 2) << describe(turn);
    }
    tiles_left += turn.hand.concealed.size();
  }
  EXPECT_LT(tiles_left, 4 * samples);
}

}  // namespace
}  // namespace mahjong
