#include <gtest/gtest.h>

#include "grading/course/cluster/shard.hpp"
#include "harness/util/error.hpp"

namespace gradekit {
namespace {

TEST(Shard, ExactlyOneHasEachKey) {
  for (int count = 1; count <= 20; ++count) {
    for (int key = 0; key < 50; ++key) {
      int owners = 0;
      for (int index = 1; index <= count; ++index) {
        owners += parse_shard(fmt::format("{}/{}", index, count)).has(std::to_string(key)) ? 1 : 0;
      }
      EXPECT_EQ(owners, 1) << key << " among " << count;
    }
  }
}

TEST(Shard, RefusesWhatIsNoShare) {
  for (const char* text : {"0/3", "4/3", "3", "1/2/3", "a/b", "-1/2", "1/99999999999"}) {
    EXPECT_THROW(parse_shard(text), Error) << text;
  }
}

}  // namespace
}  // namespace gradekit
