#include "matrix.hpp"

#include <gtest/gtest.h>

TEST(Matrix, Identity) {
  EXPECT_TRUE(identity(0).empty());
  EXPECT_EQ(identity(1), (Matrix{{1}}));
  EXPECT_EQ(identity(2), (Matrix{{1, 0}, {0, 1}}));
}

TEST(Matrix, Transposes) {
  const Matrix wide = {{1, 2, 3}, {4, 5, 6}};
  EXPECT_EQ(transposed(wide), (Matrix{{1, 4}, {2, 5}, {3, 6}}));
  EXPECT_EQ(transposed(transposed(wide)), wide);
  EXPECT_TRUE(transposed({}).empty());
}

TEST(Matrix, Multiplies) {
  const Matrix square = {{1, 2}, {3, 4}};
  EXPECT_EQ(product(square, square), (Matrix{{7, 10}, {15, 22}}));
  EXPECT_EQ(product(square, identity(2)), square);
  EXPECT_EQ(product(identity(2), square), square);
}

TEST(Matrix, MultipliesVectors) {
  const Matrix row = {{1, 2, 3}};
  EXPECT_EQ(product(row, transposed(row))[0][0], 14);
  EXPECT_EQ(product(transposed(row), row).size(), 3U);
  EXPECT_EQ(product(transposed(row), row)[2][1], 6);
}

TEST(Matrix, RefusesWrongSizes) {
  EXPECT_ANY_THROW(product(identity(2), identity(3)));
  EXPECT_ANY_THROW(product(identity(1), {}));
  EXPECT_ANY_THROW(trace({{1}, {2}}));
}

TEST(Matrix, Trace) {
  EXPECT_EQ(trace({}), 0);
  EXPECT_EQ(trace(identity(5)), 5);
  EXPECT_EQ(trace({{1, 2}, {3, -4}}), -3);
}
