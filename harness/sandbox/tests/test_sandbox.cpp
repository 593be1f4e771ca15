#include <gtest/gtest.h>

#include <csignal>

#include "harness/sandbox/fault.hpp"
#include "harness/sandbox/timeout_budget.hpp"

namespace gradekit {
namespace {

TEST(Fault, DifferentExceptionsAreDifferentSymptoms) {
  const auto symptom = [](const std::string& type, const std::string& what) {
    const std::string said =
        "terminate called after throwing an instance of '" + type + "'\n  what():  " + what + '\n';
    return outcome_of(crash_fault(SIGABRT, said, {}), "the program").symptom;
  };
  EXPECT_EQ(symptom("std::out_of_range", "stoi"), symptom("std::out_of_range", "stol"));
  EXPECT_NE(symptom("std::out_of_range", "stoi"), symptom("std::length_error", "stoi"));
}

TEST(TimeoutBudget, ShortensOnlyWhatHasHungUntilMuchHas) {
  TimeoutBudget timeouts;
  timeouts.record_success("slow", 0.5);
  timeouts.record_hang("slow", 4);
  timeouts.record_hang("stuck", 4);
  EXPECT_EQ(timeouts.share("sound", 4), 1);
  EXPECT_EQ(timeouts.share("slow", 4), 0.5);
  EXPECT_EQ(timeouts.share("stuck", 4), 0.1);
  EXPECT_TRUE(timeouts.allows_shrinking());
  timeouts.record_crash(5);
  timeouts.record_hang("stuck", 5);
  EXPECT_EQ(timeouts.share("sound", 4), 1);
  EXPECT_FALSE(timeouts.allows_shrinking());
  timeouts.record_hang("third", 8);
  EXPECT_EQ(timeouts.share("sound", 4), 0.1);
}

TEST(TimeoutBudget, GivesLeastToWhatHasNeverEnded) {
  TimeoutBudget timeouts;
  timeouts.record_success("sometimes", 0);
  for (int hangs = 0; hangs < 3; ++hangs) {
    EXPECT_GE(timeouts.share("never", 4), 0.1);
    timeouts.record_hang("never", 1);
    timeouts.record_hang("sometimes", 1);
  }
  EXPECT_EQ(timeouts.share("never", 4), 0.025);
  EXPECT_EQ(timeouts.share("sometimes", 4), 0.1);
}

}  // namespace
}  // namespace gradekit
