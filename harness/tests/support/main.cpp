#include <gtest/gtest.h>

#include <cstdlib>
#include <iostream>

#include "harness/tests/support/shell.hpp"

namespace {

// A skipped test has proved nothing, which GoogleTest's own line is too quiet about.
class SkipAlarm : public testing::EmptyTestEventListener {
  void OnTestEnd(const testing::TestInfo& test) override {
    if (test.result()->Skipped()) {
      const std::string rule(78, '!');
      std::cerr << rule << "\n!! NOT TESTED ON THIS MACHINE: " << test.test_suite_name() << '.'
                << test.name() << "\n!! " << test.result()->GetTestPartResult(0).message() << '\n'
                << rule << '\n';
    }
  }
};

}  // namespace

int main(int argc, char** argv) {
  setenv("RC_PARAMS", "seed=1", 0);
  // Tests share a cache of their own, and leave the user's alone.
  setenv("GRADEKIT_CACHE_DIR", (gradekit::build_folder() / "test-cache").c_str(), 0);
  setenv("PATH", ((gradekit::build_folder() / "bin:").string() + getenv("PATH")).c_str(), 1);
  testing::InitGoogleTest(&argc, argv);
  testing::UnitTest& tests = *testing::UnitTest::GetInstance();
  tests.listeners().Append(new SkipAlarm);
  const int failed = RUN_ALL_TESTS();
  return tests.test_to_run_count() == 0 ? 1 : failed;
}
