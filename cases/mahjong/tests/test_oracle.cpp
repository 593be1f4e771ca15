#include <gtest/gtest.h>

#include <algorithm>
#include <cstdlib>
#include <functional>
#include <stdexcept>

#include "ComputerOpponent.hpp"
#include "model/examples.hpp"
#include "model/generators.hpp"

namespace mahjong {
namespace {

using course::parse_hand;
using course::to_text;

void for_each_hand_of_one_suit(Hand& hand, int number, const std::function<void()>& visit) {
  if (hand.concealed.size() == 14) {
    visit();
    return;
  }
  const std::size_t size = hand.concealed.size();
  for (int copies = 0; number <= 9 && copies <= 4 && size + copies <= 14; ++copies) {
    hand.concealed.resize(size + copies, Tile{Suit::Bamboo, number});
    for_each_hand_of_one_suit(hand, number + 1, visit);
    hand.concealed.resize(size);
  }
}

TEST(Wins, BothTestsFindTheKnownNumberInOneSuit) {
  int hands = 0;
  int wins = 0;
  int disagreements = 0;
  Hand hand;
  for_each_hand_of_one_suit(hand, 1, [&] {
    const bool won = course::has_won(hand);
    ++hands;
    wins += won ? 1 : 0;
    disagreements += won != is_complete(count_kinds(hand.concealed)) ? 1 : 0;
  });
  EXPECT_EQ(hands, 118'800);
  EXPECT_EQ(wins, 13'259);
  EXPECT_EQ(disagreements, 0);
}

TEST(Wins, NeedFourTrueSetsAndAPair) {
  for (const char* text : {"123789m111z55z [2222p]", "11p [123m] [123m] [555z] [9999s]"}) {
    EXPECT_TRUE(course::has_won(parse_hand(text))) << text;
  }
  for (const char* text : {"189m123456p789s11z", "89m1234567p789s11z", "123m456p789s12355z",
                           "1133m5577p22s4466z", "19m19p19s12345677z"}) {
    EXPECT_FALSE(course::has_won(parse_hand(text))) << text;
    EXPECT_FALSE(is_complete(count_kinds(parse_hand(text).concealed))) << text;
  }
}

std::string best_of(const std::string& tiles) {
  const BestDiscards best = best_discards(count_kinds(course::parse_tiles(tiles)));
  return std::to_string(best.rule) + ": " + to_text(tiles_of(best.kinds));
}

TEST(Discards, FollowTheFirstRuleThatApplies) {
  EXPECT_EQ(best_of("2458m"), "1: 8m");
  EXPECT_EQ(best_of("9m1p123z"), "1: 9m1p123z");
  EXPECT_EQ(best_of("24m55p"), "2: 24m");
  EXPECT_EQ(best_of("12346m"), "2: 6m");
  EXPECT_EQ(best_of("2234m"), "3: 2m");
  EXPECT_EQ(best_of("23456m"), "3: 2356m");
  EXPECT_EQ(best_of("22555m345p"), "3: 5m");
}

TEST(Discards, ComeWithAnArrangementThatLeavesTheFewestUncovered) {
  Dice dice(2);
  for (int count = 0; count < 200; ++count) {
    const Counts counts = count_kinds(tangled_turn(dice).hand.concealed);
    Counts used{};
    int uncovered = 0;
    for (const Kinds& part : best_arrangement(counts)) {
      uncovered += part.size() == 1 ? 1 : 0;
      for (const int kind : part) {
        ++used[kind];
      }
    }
    ASSERT_EQ(used, counts);
    ASSERT_EQ(uncovered, fewest_uncovered(counts));
  }
}

TEST(Selections, AreListedFromTheHighest) {
  const Hand hand = parse_hand("3455567m123p11z9s");
  EXPECT_EQ(legal_selections(hand, {Suit::Characters, 5}, true),
            (std::vector<int>{6, 5, 4, 3, 2, 1}));
  EXPECT_EQ(legal_selections(hand, {Suit::Characters, 5}, false), (std::vector<int>{6, 5, 0}));
}

// MAHJONG_HANDS=1000000 makes this the long run that docs/bundled.md quotes.
TEST(Reference, DiscardsWhatTheOracleAllows) {
  const char* asked = std::getenv("MAHJONG_HANDS");
  const int hands = asked != nullptr ? std::atoi(asked) : 10'000;
  const std::vector<Generator<Turn>> generators{
      any_discard_turn, any_discard_turn, any_discard_turn, any_discard_turn, melds_turn,
      melds_turn,       unsorted_turn,    covered_turn,     tangled_turn};
  Dice dice(1);
  ComputerOpponent opponent("East", 0, 0);
  std::array<int, 4> by_rule{};
  for (int count = 0; count < hands; ++count) {
    const Turn turn =
        count % 50 == 0 ? dense_turn(dice) : generators[count % generators.size()](dice);
    course::Dealer::give(opponent, turn.hand);
    Moves move{course::no_tile};
    ASSERT_EQ(opponent.getDiscard(turn.someone_fishing, move), Player::DISCARD) << describe(turn);
    const BestDiscards best = best_discards(count_kinds(turn.hand.concealed));
    ASSERT_EQ(std::ranges::count(tiles_of(best.kinds), move.tile), 1) << describe(turn);
    ++by_rule[best.rule];
  }
  for (const int rule : {1, 2, 3}) {
    EXPECT_GT(by_rule[rule], hands / 10);
    RecordProperty("rule" + std::to_string(rule), by_rule[rule]);
  }
}

TEST(Notation, ReadsWhatItWrites) {
  const std::string text = "1129m5p147z [789s] [3333p]";
  EXPECT_EQ(to_text(parse_hand(text)), text);
  EXPECT_EQ(course::parse_tiles("5z"), (std::vector<Tile>{{Suit::Dragons, 1}}));
  for (const char* bad :
       {"8z", "0m", "12", "m", "1x", "[124m]", "[123z]", "[891m]", "[]", "[111m"}) {
    EXPECT_THROW(parse_hand(bad), std::invalid_argument) << bad;
  }
}

template <class Read>
std::string refusal(const Read& read, const std::string& toml) {
  try {
    read(gradekit::Table::parse(toml, "cases.toml"));
  } catch (const std::exception& error) {
    return error.what();
  }
  return "accepted";
}

TEST(Examples, AreRefusedWithTheCause) {
  const std::vector<std::pair<std::string, std::string>> refusals{
      {refusal(read_turn, "hand = '123m'\ntiles = '1m'"), "the hand has 3 tiles"},
      {refusal(read_turn, "hand = '11111m234567p888s'\ntiles = '1m'"), "only four of 1m"},
      {refusal(read_turn, "hand = '11m234567p888s777z'\ntiles = '1m'"), "already won"},
      {refusal(read_turn, "hand = '19m234567p888s777z'\ntiles = '1m'"), "the answer is 19m"},
      {refusal(read_offer, "hand = '1m234567p888s777z'\ndiscard = '1m'\nanswer = 'PUNG'"),
       "the answer is MAHJONG"},
      {refusal(read_robbery, "hand = '1m234567p888s777z'\ntile = '9z'"), "there is no tile 9z"},
      {refusal(read_deal, "name = 'x'\nhands = ['1m', '2m', '3m', '4m']"), "1m is not 13 tiles"}};
  for (const auto& [message, cause] : refusals) {
    EXPECT_NE(message.find(cause), std::string::npos) << message;
  }
}

}  // namespace
}  // namespace mahjong
