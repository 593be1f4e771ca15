#include <fmt/core.h>

#include "grading/tests/small_lab.hpp"

namespace gradekit {
namespace {

// It works for as many milliseconds as it reads: in one loop if that is even, and else in another.
const FileSet worker = program(R"(int n = 0; std::scanf("%d", &n);
  if (n < 0) usleep(-n * 1000);
  while (n % 2 == 0 && std::clock() < n * 1000L) {}
  while (n % 2 == 1 && std::clock() < n * 1000L) {}
  std::puts("ok");)",
                               "#include <ctime>\n#include <unistd.h>");

std::string limits(const std::string& more) {
  return "[limits]\nprogram_cpu_seconds = 0.4\n" + more + '\n';
}

// A point for each input.
std::string partial_check(const std::string& id, const std::vector<int>& inputs) {
  std::string runs;
  for (const int input : inputs) {
    runs += fmt::format("{{ input = '{}', output = 'ok' }}, ", input);
  }
  return fmt::format("[[check]]\nid = '{}'\npoints = {}\npartial = true\nrun = [{}]\n", id,
                     inputs.size(), runs);
}

TEST(Independence, HangsCostAnotherCheckNothing) {
  const Lab lab = ok_lab(limits("hang_seconds = 0.1\ntotal_seconds = 0.1") +
                         partial_check("hangs", {9000, 9000, 9000}) + ok_check("slow", "250"));
  const auto result = lab.check(worker);
  EXPECT_TRUE(says(check_in(result, "hangs")["message"], "2 runs were cut short"));
  EXPECT_TRUE(says(check_in(result, "hangs")["needs_person"], "hang_seconds"));
  EXPECT_EQ(check_in(result, "slow")["status"], "passed");
}

TEST(Independence, OnlyWhereTheCheckHasHungIsARunCutShort) {
  const Lab lab =
      ok_lab(limits("hang_seconds = 0.1") + partial_check("loops", {9000, 9000, 251, -250, 2}) +
             partial_check("sleeps", {-9000, -9000, 250}));
  const auto result = lab.check(worker);
  EXPECT_EQ(result["score"], 4) << result;
  EXPECT_TRUE(says(check_in(result, "loops")["message"], "1 run was cut short"));
  EXPECT_TRUE(says(check_in(result, "sleeps")["message"], "1 run was cut short"));
}

TEST(Independence, TimeThatIsLeftGoesToTheRunsThatWereCutShort) {
  std::vector<int> inputs(20);
  inputs[0] = 9000;
  inputs[1] = 250;
  const auto result = ok_lab(limits("hang_seconds = 1") + partial_check("a", inputs)).check(worker);
  EXPECT_EQ(result["score"], 19) << result;
  EXPECT_FALSE(says(result, "cut short"));
}

TEST(Independence, TestsThatHangInOneLoopAreCutShortAndSlowOnesPass) {
  // Test 1 sleeps for longer than the unoptimised build allows. From 3 on they hang.
  const Lab lab(limits("hang_seconds = 0.2") + R"([[suite]]
      framework = "main"
      files = "all.cpp"
      list_args = ["list"]
      run_args = ["{test}"]
      [[check]]
      id = "all"
      points = 9
      partial = true
      tests = "*")",
                {{"all.cpp", R"(#include <cstdio>
      int work(int n);
      int main(int, char** argv) {
        if (*argv[1] == 'l') return std::puts("1\n2\n3\n4\n5\n6\n7\n8\n9") < 0;
        return *argv[1] > '9' ? 1 : work(*argv[1] - '0');
      })"},
                 {"reference/work.cpp", "int work(int) { return 0; }\n"}});
  const auto result = lab.check({{"work.cpp", R"(#include <unistd.h>
      int work(int n) {
        for (volatile int i = n; i > 2 && i < 9;) {}
        return n == 1 ? usleep(200000) : 0;
      })"}});
  EXPECT_EQ(result["score"], 3) << result;
  EXPECT_TRUE(says(check_in(result, "all")["message"], "cut short"));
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

TEST(Independence, OnlyASeedFromTheClockIsReplaced) {
  const Lab lab = ok_lab(ok_check("prints"));
  const auto printed = [&](const std::string& seed) {
    const FileSet seeded = program("const long seed = " + seed + R"(; srandom(seed); srand48(seed);
      std::printf("%ld %ld", random(), lrand48());)",
                                   "#include <cstdlib>\n#include <ctime>");
    return check_in(lab.check(seeded), "prints")["actual"];
  };
  EXPECT_EQ(printed("std::time(0)"), printed("std::time(0) - 5"));
  EXPECT_EQ(printed("1"), "1804289383 89400484");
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

  ASSERT_EQ(
      lab.run("mkdir class && mv student class/ann && gradekit grade lab class --out out").code, 0);
  EXPECT_TRUE(contains(read_file(lab.path() / "out/grades.csv"),
                       "Needs a person's judgement: The program behaves differently"));
  const std::string exporting = "gradekit export out --to feedback";
  EXPECT_EQ(lab.run(exporting).code, 2);
  // The format before this one kept that in the student's result alone.
  EXPECT_TRUE(
      contains(lab.run("jq '.format = 1 | .attention = [] | del(.reviewed)' out/class.json >old && "
                       "mv old out/class.json && " +
                       exporting)
                   .err,
               "judgement (1): ann"));
  EXPECT_EQ(lab.run("gradekit review out ann && " + exporting).code, 0);
}

}  // namespace
}  // namespace gradekit
