#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <csignal>
#include <fstream>

#include "../solution/src/queue.h"
#include "setting.h"

class Sizes : public testing::TestWithParam<int> {};

TEST_P(Sizes, Counts) {
  Queue queue;
  for (int i = 0; i < GetParam(); ++i) {
    queue.push(i);
  }
  EXPECT_EQ(queue.size(), GetParam());
}
INSTANTIATE_TEST_SUITE_P(Few, Sizes, testing::Values(0, 2, 9));

template <class Number>
class Typed : public testing::Test {};
TYPED_TEST_SUITE(Typed, testing::Types<char>);

TYPED_TEST(Typed, Keeps) {
  Queue queue;
  queue.push(TypeParam{7});
  EXPECT_EQ(queue.pop(), 7);
}

TEST(QueueDeathTest, PopOfEmpty) {
  EXPECT_DEATH(Queue().pop(), "m_first < m_end");
}

TEST(QueueDeathTest, InAFreshProcess) {
  testing::GTEST_FLAG(death_test_style) = "threadsafe";
  EXPECT_EXIT(Queue().pop(), testing::KilledBySignal(SIGABRT), "");
}

TEST(Property, ResultIsIgnored) {
  rc::check([](int value) {
    Queue queue;
    queue.push(value);
    RC_ASSERT(queue.pop() == value);
  });
}

TEST(Queue, ReadsAFile) {
  ASSERT_TRUE(environment_is_ready);
  Queue queue;
  std::ifstream numbers("data/numbers.txt");
  for (int value = 0; numbers >> value;) {
    queue.push(value);
  }
  EXPECT_EQ(queue.size(), 3);
}

struct MockListener : Listener {
  MOCK_METHOD(void, added, (int), (override));
};

TEST(Queue, TellsItsListener) {
  MockListener listener;
  EXPECT_CALL(listener, added(3));
  Queue().push(3, &listener);
}

TEST(Queue, PrintsNothing) {
  testing::internal::CaptureStdout();
  Queue().push(1);
  EXPECT_EQ(testing::internal::GetCapturedStdout(), "");
  std::FILE* log = std::tmpfile();
  ASSERT_NE(log, nullptr);
  std::fclose(log);
}

TEST(Queue, Unfinished) {
  FAIL();
}

TEST(Queue, DISABLED_Old) {
  FAIL();
}
