#include <gtest/gtest.h>

#include <cstdlib>

#include "harness/tests/support/shell.hpp"

int main(int argc, char** argv) {
  setenv("RC_PARAMS", "seed=1", 0);
  // Tests share a cache of their own, and leave the user's alone.
  setenv("GRADEKIT_CACHE_DIR", (gradekit::build_folder() / "test-cache").c_str(), 0);
  setenv("PATH", ((gradekit::build_folder() / "bin:").string() + getenv("PATH")).c_str(), 1);
  testing::InitGoogleTest(&argc, argv);
  const int failed = RUN_ALL_TESTS();
  return testing::UnitTest::GetInstance()->test_to_run_count() == 0 ? 1 : failed;
}
