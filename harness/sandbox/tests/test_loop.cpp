#include <gtest/gtest.h>

#include "harness/sandbox/loop.hpp"

namespace gradekit {
namespace {

constexpr std::uint64_t start = 10;
constexpr std::uint64_t in_library = 1ULL << 40;
constexpr std::uint64_t linkers_stub = 900;

// Each stack has its innermost call first.
std::optional<Loop> loop_in(const std::vector<CallStack>& samples) {
  return loop_of({.samples = samples}, "p");
}

TEST(Loop, LiesWhereTheSamplesFirstDiffer) {
  EXPECT_EQ(loop_in({{700, 210, 100, start}, {230, 100, start}, {600, 220, 100, start}}),
            (Loop{"p", 210, 230}));
}

TEST(Loop, IsNotInAFunctionThatSomeSamplesAreOutsideOf) {
  EXPECT_EQ(loop_in({{in_library, 100, start}, {linkers_stub, 100, start}}), (Loop{"p", 100, 100}));
}

TEST(Loop, IsNotWidenedByAStackThatWasUnwoundInPart) {
  EXPECT_EQ(loop_in({{100, start}, {linkers_stub}, {120, start}}), (Loop{"p", 100, 120}));
}

TEST(Loop, IsUnknownWithNoSampleInTheProgram) {
  EXPECT_EQ(loop_in({{in_library}, {}}), std::nullopt);
}

}  // namespace
}  // namespace gradekit
