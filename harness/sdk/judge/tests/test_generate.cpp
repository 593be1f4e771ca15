#include <gtest/gtest.h>

#include <climits>
#include <gradekit/generate.hpp>
#include <gradekit/lines.hpp>
#include <set>

namespace gradekit {
namespace {

// Stored signatures depend on these values. The standard fixes the 10,000th number of this engine
// and seed at 9981545732273789042.
Dice dice_before_the_known_number() {
  Dice dice(5489);
  for (int roll = 1; roll < 10'000; ++roll) {
    dice.below(2);
  }
  return dice;
}

TEST(Dice, MakesEachChoiceFromOneNumberOfTheStandardEngine) {
  const Dice dice = dice_before_the_known_number();
  EXPECT_EQ(Dice(dice).below(1'000'000), 789'042);
  EXPECT_EQ(Dice(dice).between(-10, 89), 32);
  EXPECT_TRUE(Dice(dice).one_in(2));
  EXPECT_FALSE(Dice(dice).one_in(4));
  EXPECT_TRUE(Dice(dice).percent(43));
  EXPECT_FALSE(Dice(dice).percent(42));
  EXPECT_EQ(Dice(dice).pick(std::string("abcdefghij")), 'c');
  std::string pair = "ab";
  Dice(dice).shuffle(pair);
  EXPECT_EQ(pair, "ba");
}

TEST(Dice, ReachesBothEndsAndEveryOrder) {
  Dice dice(1);
  std::set<int> numbers;
  std::set<bool> signs;
  std::set<std::string> orders;
  for (int roll = 0; roll < 100; ++roll) {
    numbers.insert(dice.between(-1, 1));
    signs.insert(dice.between(INT_MIN, INT_MAX) < 0);
    std::string order = "abc";
    dice.shuffle(order);
    orders.insert(order);
  }
  EXPECT_EQ(numbers, (std::set{-1, 0, 1}));
  EXPECT_EQ(signs.size(), 2);
  EXPECT_EQ(orders.size(), 6);
}

TEST(Dice, RefusesToChooseAmongNothing) {
  Dice dice(1);
  EXPECT_THROW(dice.between(3, 2), std::invalid_argument);
  EXPECT_THROW(dice.below(0), std::invalid_argument);
  EXPECT_THROW(dice.pick(std::vector<int>()), std::invalid_argument);
}

struct Tower {
  int height = 0;
};

Tower tall_tower(Dice& dice) {
  return {dice.between(100, 1'000'000)};
}

std::vector<Tower> simpler(const Tower& tower) {
  return {{tower.height / 2}, {tower.height - 1}};
}

int smallest_from_ten(const rc::Gen<Tower>& towers) {
  const auto fails = [](const Tower& tower) { return tower.height >= 10; };
  return rc::shrinkable::findLocalMin(towers(rc::Random(7)), fails).first.height;
}

TEST(Generator, FollowsTheSeed) {
  const rc::Gen<Tower> towers = generator(tall_tower);
  EXPECT_EQ(towers(rc::Random(7)).value().height, towers(rc::Random(7)).value().height);
  EXPECT_NE(towers(rc::Random(7)).value().height, towers(rc::Random(8)).value().height);
}

TEST(Generator, ShrinksByTheFunctionGivenOrElseBySimpler) {
  EXPECT_EQ(smallest_from_ten(generator(tall_tower)), 10);
  const auto to_twelve = [](const Tower& tower) {
    return std::vector<Tower>(tower.height > 12 ? 1 : 0, {12});
  };
  EXPECT_EQ(smallest_from_ten(generator(tall_tower, to_twelve)), 12);
  const rc::Gen<int> numbers = generator([](Dice& dice) { return dice.between(5, 9); });
  EXPECT_FALSE(numbers(rc::Random(7)).shrinks().next());
}

TEST(VisibleLines, DropWhatATerminalDoesNotShow) {
  using Lines = std::vector<std::string>;
  EXPECT_EQ(visible_lines(""), Lines());
  EXPECT_EQ(visible_lines("\x1b[1;31m a\x1b[0m \r\n\n\x1b[?25lb\t\n\n"), (Lines{" a", "", "b"}));
  EXPECT_EQ(visible_lines("a\x1b[1\nb\x1b["), (Lines{"a", "b"}));
}

}  // namespace
}  // namespace gradekit
