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

TEST(Fault, AdviceIsAboutTheCause) {
  const auto advice = [](const std::string& report) {
    return crash_fault(SIGABRT, "==1==ERROR: AddressSanitizer: " + report, {}).advice;
  };
  EXPECT_EQ(advice("alloc-dealloc-mismatch (operator new [] vs operator delete) on 0x60"),
            "Memory from new[] must be freed with delete[], brackets included.");
  EXPECT_EQ(advice("alloc-dealloc-mismatch (operator new vs operator delete []) on 0x60"),
            "Memory from new must be freed with a plain delete.");
  EXPECT_EQ(advice("unknown-crash on address 0x60"), "");
}

TEST(TimeoutBudget, StopsEarlyFirstNowhereThenInAKnownLoopThenAnywhere) {
  TimeoutBudget timeouts;
  const auto early = [&] {
    Allowance allowance{.cpu_seconds = 8, .idle_seconds = 8};
    timeouts.ration(allowance, {}, "program");
    return allowance.early;
  };
  timeouts.spent().loops = {{"program", 0x500, 0x520}};
  timeouts.spent().hung_seconds = 23;
  EXPECT_EQ(early().cpu_seconds, 0);

  timeouts.spent().hung_seconds = 24;
  EXPECT_EQ(early().cpu_seconds, 2);
  EXPECT_EQ(early().idle_seconds, 0);
  EXPECT_TRUE(early().applies({{{0x508, 0x900}, {0x100, 0x510, 0x900}}}));
  EXPECT_FALSE(early().applies({{{0x608, 0x900}, {0x508, 0x610, 0x900}}}));
  EXPECT_FALSE(early().applies({}));

  timeouts.spent().hung_seconds = 48;
  timeouts.spent().cuts = 1000;
  EXPECT_EQ(early().cpu_seconds, 0.1);
  EXPECT_EQ(early().idle_seconds, 0.1);
  EXPECT_FALSE(early().applies);
}

}  // namespace
}  // namespace gradekit
