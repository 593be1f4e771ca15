#include "grading/tests/small_lab.hpp"

namespace gradekit {
namespace {

constexpr const char* short_limits = "[limits]\nprogram_cpu_seconds = 0.4\nhang_seconds = 0.35\n";

// It works for as many milliseconds as it reads: in one loop if that is even, and else in another.
const FileSet worker = program(R"(int n = 0; std::scanf("%d", &n);
  while (n % 2 == 0 && std::clock() < n * 1000L) {}
  while (n % 2 == 1 && std::clock() < n * 1000L) {}
  std::puts("ok");)",
                               "#include <ctime>");

TEST(Independence, HiddenHangsCostAPublicCheckNothing) {
  const Lab lab = ok_lab(short_limits + ok_check("a", "9000", "hidden = true") +
                         ok_check("b", "9000", "hidden = true") + ok_check("public", "250"));
  EXPECT_EQ(check_in(lab.check(worker), "public")["status"], "passed");
}

TEST(Independence, OnlyTheLoopThatHasHungIsCutShortAndThatIsSaid) {
  const Lab lab = ok_lab(short_limits + ok_check("hangs", "9000") + ok_check("same", "300") +
                         ok_check("other", "301"));
  const auto result = lab.check(worker);
  EXPECT_FALSE(says(check_in(result, "hangs"), "cut short"));
  EXPECT_EQ(check_in(result, "same")["status"], "timed_out");
  EXPECT_TRUE(says(check_in(result, "same")["message"], "cut short"));
  EXPECT_TRUE(says(check_in(result, "same")["needs_person"], "Run alone"));
  EXPECT_EQ(check_in(result, "other")["status"], "passed");
  EXPECT_EQ(check_in(lab.check(worker, "--only same"), "same")["status"], "passed");
}

TEST(Independence, EvenSleepersAreBoundedInTheEnd) {
  const Lab lab = ok_lab(short_limits + ok_check("a") + ok_check("b") + ok_check("c"));
  const auto result = lab.check(program("sleep(100);", "#include <unistd.h>"));
  EXPECT_FALSE(says(check_in(result, "b"), "cut short"));
  EXPECT_TRUE(says(check_in(result, "c"), "cut short"));
}

TEST(Independence, AddressesAndRandomNumbersAreTheSameEachTime) {
  const Lab lab = ok_lab(ok_check("prints"));
  if (lab.run("setarch -R true").code != 0) {
    GTEST_SKIP() << "This machine insists on random addresses.";
  }
  const auto printed = [&](const std::string& seconds_ago) {
    const FileSet chancy = program("std::srand(std::time(0) - " + seconds_ago + R"(); int here = 0;
      std::printf("%p %d %u", (void*)&here, std::rand(), std::random_device()());)",
                                   "#include <ctime>\n#include <random>");
    return check_in(lab.check(chancy), "prints")["actual"];
  };
  EXPECT_EQ(printed("0"), printed("5"));
}

TEST(Independence, AFailureThatDoesNotRepeatIsSaidToVary) {
  const Lab lab = ok_lab(ok_check("luck", "1") + ok_check("always", "0"));
  const std::string top = "#include <cstdlib>\n#include <ctime>";
  const std::string draw = "std::srand(std::time(0)); const int drawn = std::rand(); ";
  const std::string first =
      check_in(lab.check(program(draw + R"(std::printf("%d", drawn);)", top)), "luck")["actual"];
  const auto result = lab.check(program(
      draw + "std::puts(std::getchar() == '1' && drawn != " + first + R"( ? "ok" : "no");)", top));
  EXPECT_EQ(check_in(result, "luck")["status"], "failed");
  EXPECT_TRUE(says(check_in(result, "luck")["message"], "differently from run to run"));
  EXPECT_FALSE(says(check_in(result, "always"), "run to run"));
}

}  // namespace
}  // namespace gradekit
