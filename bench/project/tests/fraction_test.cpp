#include "fraction.hpp"

#include <gtest/gtest.h>

TEST(Fraction, Reduces) {
  EXPECT_EQ(Fraction(2, 4).text(), "1/2");
  EXPECT_EQ(Fraction(9, 3).text(), "3");
  EXPECT_EQ(Fraction(0, 7).text(), "0");
}

TEST(Fraction, KeepsTheSignOnTop) {
  EXPECT_EQ(Fraction(1, -2).text(), "-1/2");
  EXPECT_EQ(Fraction(-1, -2).text(), "1/2");
  EXPECT_EQ(Fraction(-4, 2).text(), "-2");
}

TEST(Fraction, Adds) {
  const Fraction half(1, 2);
  EXPECT_EQ((half + half).text(), "1");
  EXPECT_EQ((half + Fraction(1, 3)).text(), "5/6");
  EXPECT_EQ((half + Fraction(-1, 2)).text(), "0");
}

TEST(Fraction, Multiplies) {
  const Fraction third(1, 3);
  EXPECT_EQ((third * third).text(), "1/9");
  EXPECT_EQ((third * Fraction(3, 1)).text(), "1");
  EXPECT_EQ((third * Fraction(-3, 4)).text(), "-1/4");
}

TEST(Fraction, Compares) {
  EXPECT_TRUE(Fraction(1, 3) < Fraction(1, 2));
  EXPECT_FALSE(Fraction(2, 4) < Fraction(1, 2));
  EXPECT_TRUE(Fraction(1, -2) < Fraction(0, 1));
}

TEST(Fraction, Parses) {
  EXPECT_EQ(Fraction::parse("6/8").text(), "3/4");
  EXPECT_EQ(Fraction::parse("-5").text(), "-5");
  EXPECT_ANY_THROW(Fraction::parse("1/0"));
}
