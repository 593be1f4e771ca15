#include <gtest/gtest.h>

#include "harness/util/progress.hpp"

namespace gradekit {
namespace {

TEST(Progress, EstimatesPastASlowStartAndOneSlowPiece) {
  std::vector<double> gaps = {40, 2, 90, 2};
  EXPECT_EQ(seconds_left(gaps, 10), std::nullopt);
  gaps.resize(29, 2);
  EXPECT_EQ(seconds_left(gaps, 300), std::nullopt);
  gaps.push_back(2);
  EXPECT_EQ(seconds_left(gaps, 300), 540);
}

TEST(Progress, PromisesNothingWhileOnePieceOutlastsAllTheRest) {
  const std::vector<double> gaps(8, 2);
  EXPECT_EQ(seconds_left(gaps, 50, 20), 84);
  EXPECT_EQ(seconds_left(gaps, 9, 20), std::nullopt);
}

}  // namespace
}  // namespace gradekit
