#pragma once

// A handout must not hold hidden checks, even compiled. When one shares a file with public checks,
// that file is compiled again with -DGRADEKIT_OMIT_<suite>_<name>=, (a comma), and its TEST becomes
// an inline function that nothing calls and the compiler drops.

#include <gtest/gtest.h>

#define GRADEKIT_THIRD(first, second, third, ...) third
#define GRADEKIT_CHOOSE(...) GRADEKIT_THIRD(__VA_ARGS__)
#define GRADEKIT_OMITTED_TEST(suite, name) [[maybe_unused]] static inline void suite##_##name()

#undef TEST
#define TEST(suite, name) \
  GRADEKIT_CHOOSE(GRADEKIT_OMIT_##suite##_##name, GRADEKIT_OMITTED_TEST, GTEST_TEST, )(suite, name)
