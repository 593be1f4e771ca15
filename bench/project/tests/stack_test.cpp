#include "stack.hpp"

#include <gtest/gtest.h>

TEST(Stack, StartsEmpty) {
  Stack stack;
  EXPECT_EQ(stack.size(), 0);
  EXPECT_ANY_THROW(stack.pop());
  EXPECT_EQ(stack.size(), 0);
}

TEST(Stack, Pushes) {
  Stack stack;
  stack.push(4);
  EXPECT_EQ(stack.size(), 1);
  EXPECT_EQ(stack.pop(), 4);
  EXPECT_EQ(stack.size(), 0);
}

TEST(Stack, PopsInReverse) {
  Stack stack({1, 2, 3});
  EXPECT_EQ(stack.pop(), 3);
  EXPECT_EQ(stack.pop(), 2);
  EXPECT_EQ(stack.pop(), 1);
}

TEST(Stack, KeepsDuplicates) {
  Stack stack({7, 7});
  EXPECT_EQ(stack.size(), 2);
  EXPECT_EQ(stack.pop(), 7);
  EXPECT_EQ(stack.pop(), 7);
}

TEST(Stack, FillsAgain) {
  Stack stack({1});
  EXPECT_EQ(stack.pop(), 1);
  EXPECT_ANY_THROW(stack.pop());
  stack.push(2);
  EXPECT_EQ(stack.pop(), 2);
}

TEST(Stack, HoldsMany) {
  Stack stack(std::vector<int>(1000, 5));
  EXPECT_EQ(stack.size(), 1000);
  EXPECT_EQ(stack.pop(), 5);
  EXPECT_EQ(stack.size(), 999);
}
