#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <unordered_map>

#include "gradekit/equal.hpp"
#include "harness/sdk/judge/tests/reply_target.hpp"

namespace gradekit {
namespace {

Everything sample() {
  return {{1, -2},       {{}, {3, 4}},
          {true, false}, {{"a", {true, Everything::Inner().kind, "text"}}, {"b", {}}},
          {5},           {'c', {6, "d"}},
          {7, 8},        std::stack<int>({9, 10}),
          {"e", ""}};
}

std::string reply_with(const std::string& result) {
  return wire::encode(wire::encode(protocol::Reply{}) + result);
}

TEST(Wire, CarriesEveryShape) {
  EXPECT_TRUE(wire::decode<Everything>(wire::encode(sample())) == sample());
  EXPECT_EQ(decode_untrusted(reply_with(wire::encode(sample()))), 1);
}

TEST(SameValue, NeedsNoOperatorAndAllowsForRounding) {
  struct Point {
    double x;
    std::optional<std::string> name;
  };
  using Shapes = std::unordered_map<int, std::vector<Point>>;
  const auto shapes = [](double x, const char* name) {
    return Shapes{{1, {{NAN, {}}}}, {2, {{x, name}}}};
  };
  EXPECT_TRUE(same_value(shapes(0.3, "a"), Shapes{{2, {{0.3, "a"}}}, {1, {{NAN, {}}}}}));
  EXPECT_FALSE(same_value(shapes(0.3, "a"), shapes(0.3, "b")));
  EXPECT_FALSE(same_value(shapes(0.3, "a"), shapes(0.1 + 0.2, "a")));
  EXPECT_TRUE(same_value(shapes(0.3, "a"), shapes(0.1 + 0.2, "a"), 1e-9));
  EXPECT_FALSE(same_value(shapes(0.3, "a"), shapes(0.31, "a"), 1e-9));
  EXPECT_FALSE(same_value(shapes(0.3, "a"), shapes(INFINITY, "a"), 1e-9));
  EXPECT_FALSE(same_value(std::vector{true}, std::vector{true, false}));
}

TEST(Wire, RefusesEveryShortenedReply) {
  const std::string whole = wire::encode(sample());
  for (std::size_t size = 0; size < whole.size(); ++size) {
    EXPECT_EQ(decode_untrusted(reply_with(whole.substr(0, size))), 0) << size;
  }
  EXPECT_EQ(decode_untrusted(reply_with(whole + 'x')), 0);
}

RC_GTEST_PROP(Wire, ADamagedReplyIsReadOrRefused, ()) {
  std::string bytes = reply_with(wire::encode(sample()));
  const auto any_place = rc::gen::resize(100, rc::gen::inRange<std::size_t>(0, bytes.size()));
  const std::size_t place = *any_place;
  const char before = std::exchange(bytes[place], *rc::gen::arbitrary<char>());
  constexpr std::size_t length_and_tag = 12;
  RC_ASSERT(decode_untrusted(bytes) <= (place < length_and_tag && bytes[place] != before ? 0 : 1));
}

}  // namespace
}  // namespace gradekit
