#include <gtest/gtest.h>

#include "queue.h"

TEST(Secret, Peek) {
  Queue confidential;
  confidential.push(8);
  EXPECT_EQ(confidential.peek(), 8);
}
