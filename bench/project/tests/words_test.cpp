#include "words.hpp"

#include <gtest/gtest.h>

TEST(Words, Splits) {
  const std::vector<std::string> words = words_of("one two");
  EXPECT_EQ(words.size(), 2U);
  EXPECT_EQ(words.at(0), "one");
  EXPECT_EQ(words.at(1), "two");
}

TEST(Words, DropsPunctuation) {
  EXPECT_TRUE(words_of("").empty());
  EXPECT_TRUE(words_of("?! ").empty());
  EXPECT_EQ(words_of("well, well").size(), 2U);
}

TEST(Words, IgnoresCase) {
  EXPECT_EQ(words_of("LOUD").at(0), "loud");
  EXPECT_EQ(count_of("a", "A a"), 2);
  EXPECT_EQ(commonest("Up up down"), "up");
}

TEST(Words, Counts) {
  EXPECT_EQ(count_of("be", "to be or not to be"), 2);
  EXPECT_EQ(count_of("be", "bee"), 0);
  EXPECT_EQ(count_of("", "bee"), 0);
}

TEST(Words, FindsTheCommonest) {
  EXPECT_EQ(commonest(""), "");
  EXPECT_EQ(commonest("b a b"), "b");
  EXPECT_EQ(commonest("a b c c"), "c");
}

TEST(Words, BreaksTies) {
  EXPECT_EQ(commonest("b a"), "a");
  EXPECT_EQ(commonest("z z y y"), "y");
  EXPECT_EQ(commonest("ab a"), "a");
}
