#include <gradekit/checks.hpp>

#include "interface.hpp"

using namespace gradekit;

namespace {

rc::Gen<std::vector<int>> lists() {
  return rc::gen::container<std::vector<int>>(between(0, 1000));
}

}  // namespace

TEST(stack, order) {
  for_all(lists(),
          [](const std::vector<int>& values) {
            student::Stack stack;
            for (const int value : values) {
              stack.push(value);
            }
            for (auto value = values.rbegin(); value != values.rend(); ++value) {
              EXPECT_EQ(stack.pop(), *value);
            }
          },
          {.trials = 20});
}

TEST(stack, empty) {
  student::Stack stack;
  expect_throws("std::logic_error", [&] { stack.pop(); });
  expect_equal(stack.size(), 0);
}

TEST(stack, copy) {
  student::Stack stack;
  stack.push(1);
  student::Stack copy = stack;
  copy.push(2);
  expect_equal(stack.size.later().get(), 1);
  stack = copy;
  Summary summary;
  stack.summarize(summary);
  expect_equal(summary.size, 2);
  expect_equal(summary.label, "stack");
}

TEST(stack, capacity) {
  expect_equal(student::stack_is_container(), true);
  expect_equal(student::Stack().capacity(), 100);
}

TEST(stack, ask) {
  set_input("7 8\n");
  expect_equal(student::Stack::ask(), 7);
  expect_equal(take_output(), "How many?\n");
  set_input("9\n");
  expect_equal(student::Stack::ask(), 9);
}

TEST(sum, any) {
  like_reference(lists(), [](const auto& values) { return student::sum(values); }, {.trials = 30});
}

TEST(sum, secret) {
  expect_equal(student::sum({424242, 1}), 424243);
}

TEST(program, reverses) {
  expect_equal(run_program({.input = "1\n2\n"}).output, "2\n1\n");
}
