#include <gtest/gtest.h>

#include <csignal>

#include "harness/sandbox/advice.hpp"
#include "harness/util/text.hpp"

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

Fault reported(const std::string& report) {
  return crash_fault(SIGABRT, "==1==ERROR: AddressSanitizer: " + report, {});
}

TEST(Fault, AdviceIsAboutTheCause) {
  const auto advice = [](const std::string& report) { return advice_on_fault(reported(report)); };
  EXPECT_EQ(advice("alloc-dealloc-mismatch (operator new [] vs operator delete) on 0x60"),
            "Memory from new[] must be freed with delete[], brackets included.");
  EXPECT_EQ(advice("alloc-dealloc-mismatch (operator new vs operator delete []) on 0x60"),
            "Memory from new must be freed with a plain delete.");
  EXPECT_EQ(advice("unknown-crash on address 0x60"), "");
}

TEST(Fault, AnOverrunAloneShowsNoArrayAndNoLoop) {
  const Fault local = reported("stack-buffer-overflow on address 0x60");
  EXPECT_EQ(local.what(), "went outside the bounds of a local variable (stack-buffer-overflow)");
  EXPECT_EQ(advice_on_fault(local),
            "Compare each index, size and length that is used here with the room that there is.");
  const Fault global = reported("global-buffer-overflow on address 0x60");
  EXPECT_EQ(global.what(), "went outside the bounds of a global variable (global-buffer-overflow)");
  // Known mistakes are signed with these.
  EXPECT_EQ(local.kind(), "went outside the bounds of a local array");
  EXPECT_EQ(global.kind(), "went outside the bounds of a global array");
}

TEST(Fault, AStudentsOwnWordsChooseNoCause) {
  const Fault fault = crash_fault(SIGABRT,
                                  "terminate called after throwing an instance of 'Full'\n"
                                  "  what():  leaked memory, more than 5 MB of it\n",
                                  {});
  EXPECT_EQ(fault.cause, FaultCause::exception);
  EXPECT_EQ(fault.what(), "threw Full (leaked memory, more than 5 MB of it)");
  EXPECT_FALSE(fault.memory_error);
}

TEST(Fault, ALimitHasItsFigureAndIsNoMemoryError) {
  const Fault fault = reported("stack-overflow on address 0x7ffd");
  EXPECT_EQ(fault.what(), "overflowed its 64 MB stack (is a recursion endless?)");
  EXPECT_EQ(fault.kind(), "overflowed its 64 MB stack");
  EXPECT_FALSE(fault.memory_error);
  EXPECT_TRUE(reported("SEGV on unknown address 0x0").memory_error);
}

TEST(Fault, EveryCauseHasWordsAndAdviceInCSpeaksOnlyOfC) {
  using enum FaultCause;
  for (auto cause = cpu_time; cause <= stray_reply; cause = FaultCause(int(cause) + 1)) {
    EXPECT_EQ(Fault{cause}.what() == "aborted", cause == abort);
    const bool is_of_cpp = (cause >= wrong_release_of_array && cause <= deleted_as_wrong_type);
    const std::string advice = advice_on_fault({.cause = cause, .is_c = true});
    for (const char* word :
         {"new ", "delet", "structor", "vector", "std::", "class", "reference"}) {
      EXPECT_TRUE(is_of_cpp || !contains(advice, word)) << advice;
    }
  }
}

TEST(Fault, WarningsOfRefusedMemoryAreTakenOut) {
  const std::string warning = "==12==WARNING: AddressSanitizer failed to allocate 0x3a bytes\n";
  std::string printed = "a == b" + warning + warning + "==\n" + warning + "end";
  remove_allocation_warnings(printed);
  EXPECT_EQ(printed, "a == b==\nend");
}

}  // namespace
}  // namespace gradekit
