#include "grading/tests/small_lab.hpp"

namespace gradekit {
namespace {

nlohmann::json failure_of(const FileSet& files, const std::string& input = "",
                          const std::string& tables = "") {
  const Lab lab = ok_lab(tables + "[limits]\nprogram_cpu_seconds = 0.3\noutput_mb = 1\n" +
                         ok_check("run", input));
  return check_in(lab.check(files), "run");
}

const FileSet forgets_to_count = program("return solve(5);", R"(
[[gnu::noinline]] int square(volatile int n) { return n * n; }
int solve(int n) {
  volatile int sum = 0;
  int i = 0;
  while (i < n) {
    sum = square(i);
    sum = square(sum);
  }
  return sum;
})");

TEST(Hang, HasItsLoopsLineWithEverySanitizer) {
  for (const std::string sanitizers : {"address", "thread", "none"}) {
    const auto check =
        failure_of(forgets_to_count, "", "[build]\nsanitizers = '" + sanitizers + "'\n");
    EXPECT_EQ(check["status"], "timed_out");
    EXPECT_EQ(check["file"], "main.cpp");
    EXPECT_EQ(check["line"], 7) << check;
    EXPECT_TRUE(says(check["message"], "in solve."));
    EXPECT_TRUE(says(check["details"], "Reached from main.cpp:13 (main)."));
  }
}

TEST(Hang, ALoopThatPrintsAtTheEndOfInputIsCalledThat) {
  const auto check = failure_of(program(R"(int n = 1;
    do {
      std::printf("Number? %999s", "");
      std::scanf("%d", &n);
    } while (n != 0);)"),
                                "2 4");
  EXPECT_TRUE(says(check["message"], "endless loop that prints"));
  EXPECT_EQ(check["line"], 7);
  EXPECT_TRUE(says(check["details"], "The start of what it printed:\\nNumber? "));
  EXPECT_TRUE(says(check["advice"], "after the end of the input"));
}

TEST(Hang, ALoopThatReadsNothingIsNotBlamedOnTheInput) {
  const auto check = failure_of(program(R"(while (std::getchar() != EOF) {}
    for (volatile int i = 0; i < 1;) {})"),
                                "2 4");
  EXPECT_EQ(check["line"], 4);
  EXPECT_FALSE(says(check, "end of the input"));
}

TEST(Hang, ALoopThatTheOptimiserEmptiesIsNeverTakenForAnother) {
  const std::string source = R"(int getchar(void);
void lone(int n) {
  int s = 0;
  while (n > 0) s %= 7;
}
int second(int n) {
  int s = 0;
  for (int i = 0; i < n; ++i) s += i;
  for (unsigned i = n; i >= 0; --i) s = 1;
  return s;
}
int main(void) { if (getchar() == 'a') lone(getchar() + 2); return second(getchar() + 5); }
)";
  // A hidden check is not traced, which would give the line too.
  const auto result =
      ok_lab("limits.program_cpu_seconds = 0.1\n" + ok_check("lone", "a", "hidden = true") +
             ok_check("second", "b", "hidden = true"))
          .check({{"main.c", source}}, "--audience instructor");
  EXPECT_EQ(check_in(result, "lone")["line"], 4) << result;
  const auto second = check_in(result, "second");
  EXPECT_TRUE(says(second["message"], "in second."));
  EXPECT_EQ(second.value("line", 9), 9) << second;
}

TEST(Hang, InATestHasTheStudentsLine) {
  const Lab lab(R"([limits]
      program_cpu_seconds = 0.3
      [[suite]]
      framework = "main"
      files = "counts.cpp"
      [[check]]
      id = "run"
      points = 1
      tests = "*")",
                {{"counts.cpp", "int count();\nint main() { return count(); }\n"},
                 {"reference/count.cpp", "int count() { return 0; }\n"}});
  const auto check = check_in(
      lab.check({{"count.cpp", "int count() {\n  for (volatile int i = 0;;) i = 1;\n}\n"}}), "run");
  EXPECT_EQ(check["file"], "count.cpp") << check;
  EXPECT_EQ(check["line"], 2);
  EXPECT_TRUE(says(check["message"], "in count, in the test counts"));
}

TEST(Crash, NamesTheInnermostFunctionAndItsLine) {
  const FileSet files = program("return Marks().average(0);", R"(struct Marks {
    int average(volatile int count) { return 100 / count; }
  };)");
  for (const std::string sanitizers : {"address", "thread", "none"}) {
    const auto check = failure_of(files, "", "[build]\nsanitizers = '" + sanitizers + "'\n");
    EXPECT_TRUE(says(check["message"], "zero"));
    EXPECT_TRUE(says(check["message"], "average."));
    EXPECT_EQ(check["line"], 3);
    EXPECT_TRUE(says(check["advice"], "The right side of / or % is 0"));
  }
}

// A flag for the linker keeps the sanitizers' libraries out of the program.
const std::string both_ways_to_link[] = {"", "[build]\nflags = ['-lrt']\n"};

TEST(Crash, UndefinedBehaviourHasItsLineHoweverDeepItIs) {
  const FileSet files = program("return grow(300);", R"([[gnu::noinline]] int grow(volatile int n) {
    volatile int most = 2147483647;
    return n == 0 ? most + 1 : grow(n - 1) / 2;
  })");
  for (const std::string& tables : both_ways_to_link) {
    const auto check = failure_of(files, "", tables);
    EXPECT_TRUE(says(check["message"], "signed integer overflow"));
    EXPECT_EQ(check["line"], 4);
  }
}

TEST(Crash, OfAChildCountsButNotWordsThatResembleOne) {
  const auto forking = [](const std::string& child) {
    return program("if (fork() == 0) {" + child + "_exit(0); } wait(nullptr); std::puts(\"ok\");",
                   "#include <sys/wait.h>\n#include <unistd.h>");
  };
  for (const std::string& tables : both_ways_to_link) {
    const Lab lab = ok_lab(tables + "[limits]\nprocesses = 2\n" + ok_check("run"));
    const auto run = [&](const char* child) { return check_in(lab.check(forking(child)), "run"); };
    EXPECT_TRUE(says(run("volatile int n = 0; n = 100 / n;")["message"], "zero"));
    EXPECT_EQ(run("std::fputs(\"a.txt:1:2: runtime error: no\", stderr);")["status"], "passed");
  }
}

TEST(Linking, LeavesWhatTheSanitizerStandsInForWorking) {
  const FileSet files = program(R"(
    volatile double x = 2.5;
    double whole = 0;
    std::exception_ptr kept;
    std::thread([&] {
      try {
        try { throw 7; } catch (...) { throw; }
      } catch (...) { kept = std::current_exception(); }
    }).join();
    try { std::rethrow_exception(kept); } catch (int n) {
      std::printf("%s", n == 7 && std::modf(x, &whole) == 0.5 && std::lgamma(x) > 0 ? "ok" : "no");
    })",
                                "#include <cmath>\n#include <exception>\n#include <thread>");
  for (const std::string& tables : both_ways_to_link) {
    EXPECT_EQ(failure_of(files, "", tables)["status"], "passed");
  }
}

TEST(Crash, TheWrongDeleteIsToldTheRightOne) {
  EXPECT_TRUE(says(failure_of(program("int* volatile p = new int[3]; delete p;"))["advice"],
                   "must be freed with delete[]"));
}

}  // namespace
}  // namespace gradekit
