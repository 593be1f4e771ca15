#include <gtest/gtest.h>

#include "harness/tests/support/lab.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

const std::string largest = R"(
[[check]]
id = "largest"
points = 2
generate = "{n}\n{marks}\n"
values.n = { int = [1, 5] }
values.marks = { int = [-99, 99], count = "n" }
trials = 12
)";

std::string finding_largest(const std::string& start, const std::string& ending = "") {
  return R"(#include <cstdio>
int main() {
  int n = 0, secret_best = )" +
         start + R"(;
  std::scanf("%d", &n);
  for (int mark; n-- > 0 && std::scanf("%d", &mark) == 1;) secret_best = mark > secret_best ? mark : secret_best;
  std::printf("%d\n", secret_best);
  )" + ending +
         "\n}\n";
}

TEST(Generated, ShowsTheSmallestInputHereAndInAHandoutWithoutTheSource) {
  const Lab lab(largest, {{"reference/main.cpp", finding_largest("-100")}});
  EXPECT_EQ(lab.check({{"main.cpp", finding_largest("-99")}})["score"], 2);
  const auto failed = check_in(lab.check({{"main.cpp", finding_largest("0")}}), "largest");
  EXPECT_EQ(failed["score"], 0);
  EXPECT_EQ(failed["counterexample"], "1\n-1");
  EXPECT_EQ(failed["expected"], "-1");
  EXPECT_EQ(failed["actual"], "0");

  ASSERT_EQ(lab.run("gradekit handout lab --out out").code, 0);
  EXPECT_EQ(lab.run("grep -rl secret_best out").out, "");
  const ShellResult checked = lab.run("cp student/main.cpp out && out/check --format json");
  const auto in_handout = check_in(nlohmann::json::parse(checked.out), "largest");
  EXPECT_EQ(in_handout["message"], failed["message"]);
  EXPECT_EQ(in_handout["counterexample"], "1\n-1");
}

TEST(Generated, NoInputComesTwiceAndAFileIsNoTemplate) {
  const Lab lab(R"(
[[check]]
id = "a"
points = 1
generate = "{n}"
values.n = { int = [1, 2] }
files."fixed.txt" = { file = "fixed.txt" }
)",
                {{"reference/main.cpp", finding_largest("-100")}, {"fixed.txt", "{n}"}});
  const auto failed = check_in(lab.check({{"main.cpp", finding_largest("0")}}), "a");
  EXPECT_TRUE(failed["message"].get<std::string>().ends_with(" 2 of 2 runs failed.")) << failed;
  EXPECT_EQ(failed["counterexample"], "standard input:\n1\nfixed.txt:\n{n}");
}

TEST(Generated, ACrashOfTheReferenceIsTheInstructorsError) {
  const Lab lab(largest, {{"reference/main.cpp",
                           finding_largest("-100", "return 5 / (secret_best < 7) - 5;")}});
  lab.submit({{"main.cpp", finding_largest("-99")}});
  const ShellResult result = lab.run("gradekit check student --assignment lab");
  EXPECT_EQ(result.code, 2);
  EXPECT_TRUE(contains(result.out + result.err, "(division by zero) at main.cpp:7"))
      << result.out << result.err;
  EXPECT_TRUE(contains(result.out + result.err, "The input was:\n1\n7\n"))
      << result.out << result.err;
}

TEST(Generated, ComparesWrittenFilesAndExitCodesWithinTheTolerance) {
  const auto halving = [](const std::string& format, const std::string& failure) {
    return FileSet{{"main.cpp", R"(#include <cstdio>
int main(int, char** argv) {
  double x = 0;
  std::fscanf(std::fopen(argv[1], "r"), "%lf", &x);
  std::fprintf(std::fopen("out.txt", "w"), ")" +
                                    format + R"(", x / 2);
  return x < 0 ? )" + failure + " : 0;\n}\n"}};
  };
  const Lab lab(R"(
[[check]]
id = "half"
points = 1
args = "in.txt"
files."in.txt" = "{x}"
values.x = { real = [-5.5, 5.5] }
writes = ["out.txt"]
tolerance = 0.01
trials = 5
)",
                {{"reference/main.cpp", halving("%f", "1").at("main.cpp")}});
  EXPECT_EQ(lab.check(halving("%.2f", "2"))["score"], 1);
  const auto rough = check_in(lab.check(halving("%.0f", "1")), "half");
  EXPECT_EQ(rough["counterexample"], "in.txt:\n1.00");
  EXPECT_EQ(rough["call"],
            "g++ -std=c++20 main.cpp -o program\n./program in.txt < input.txt  # --reproduce DIR "
            "writes the files that it reads");
  EXPECT_EQ(check_in(lab.check(halving("%f", "0")), "half")["expected"], "any but 0");
}

}  // namespace
}  // namespace gradekit
