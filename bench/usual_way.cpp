// The least that a grader of the usual kind compiles again for every student: three tests with
// GoogleTest and RapidCheck. The benchmark builds this beside a submission, and never runs it.

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <algorithm>
#include <vector>

TEST(Usual, Example) {
  EXPECT_EQ(std::vector<int>(2), (std::vector<int>{0, 0}));
}

RC_GTEST_PROP(Usual, SortingSorts, (std::vector<int> values)) {
  std::sort(values.begin(), values.end());
  RC_ASSERT(std::is_sorted(values.begin(), values.end()));
}

RC_GTEST_PROP(Usual, ColumnsAreInRange, ()) {
  const auto columns = *rc::gen::container<std::vector<int>>(rc::gen::inRange(0, 7));
  RC_ASSERT(std::count(columns.begin(), columns.end(), 7) == 0);
}
