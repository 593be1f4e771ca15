#include <gtest/gtest.h>

#include "words.hpp"

TEST(Tally, CountsOneWord) {
  Tally tally;
  tally.add("tea");
  EXPECT_EQ(tally.count("tea"), 1);
  EXPECT_EQ(tally.count("coffee"), 0);
}

TEST(Tally, CountsRepeats) {
  Tally tally;
  tally.add("tea");
  tally.add("tea");
  EXPECT_EQ(tally.count("tea"), 2);
}
