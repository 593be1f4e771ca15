#include <gtest/gtest.h>

#include "harness/checks/io/assets/screen.hpp"
#include "harness/checks/io/comparison.hpp"
#include "harness/tests/support/lab.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

FileSet program(const std::string& body, const std::string& name = "main.cpp") {
  return {{name, "#include <cstdio>\n#include <unistd.h>\nint main() {\n" + body + "\n}\n"}};
}

const std::string doubling = R"(
  for (int n; std::printf("Number: "), std::scanf("%d", &n) == 1;) {
    std::fprintf(n < 0 ? stderr : stdout, n < 0 ? "error: negative\n" : "%d\n", 2 * n);
  })";

const std::string conversations = R"(
[[check]]
id = "transcript"
points = 1
echo = true
merge_errors = true
run = [{ input = "4\n-1\n5", output = "Number: 4\n8\nNumber: -1\nerror: negative\nNumber: 5\n10\nNumber:" }]

[[check]]
id = "steps"
points = 1
[[check.run]]
dialogue = [{ expect = "Number:", send = "4" }, { expect = "8" }, { expect = "Number:", send = "0" }, { expect = "0" }]

[[check]]
id = "pattern"
points = 1
compare = "pattern"
run = [{ input = "-1", errors = "(?is).*error:.+", in_words = "a message that starts with error:" }]
)";

TEST(Conversation, ALineIsTypedOnlyWhenTheProgramWaitsForIt) {
  const Lab lab(conversations, program(doubling, "reference/main.cpp"));
  EXPECT_EQ(lab.check(program("usleep(200000);" + doubling))["score"], 3);

  const auto late = lab.check(
      program(R"(for (int n; std::scanf("%d", &n) == 1;) std::printf("Number: %d\n", 2 * n);)"));
  EXPECT_EQ(check_in(late, "transcript")["actual"], "4");
  EXPECT_EQ(check_in(late, "steps")["message"],
            "At step 1 of the dialogue, the program waited for input without printing what was "
            "expected.");
  EXPECT_EQ(check_in(late, "pattern")["expected"], "a message that starts with error:");
  EXPECT_FALSE(contains(late.dump(), "(?is)"));

  ASSERT_EQ(lab.run("gradekit handout lab --out out").code, 0);
  const auto in_handout =
      nlohmann::json::parse(lab.run("cp student/* out && out/check --format json").out);
  for (const char* id : {"transcript", "steps", "pattern"}) {
    EXPECT_EQ(check_in(in_handout, id)["expected"], check_in(late, id)["expected"]);
  }
}

TEST(Conversation, TheEchoIsNotTheProgramsAnswerAndACrashKeepsItsLine) {
  const Lab lab(conversations, program(doubling, "reference/main.cpp"));
  const auto result = lab.check(program(R"(int cells[5] = {};
  for (int n; std::printf("Number: "), std::scanf("%d", &n) == 1;) if (n != 0) std::printf("%d\n", 8 + cells[n]);)"));
  EXPECT_EQ(check_in(result, "steps")["message"],
            "At step 4 of the dialogue, the program ended without printing what was expected.");
  EXPECT_EQ(check_in(result, "transcript")["status"], "crashed");
  EXPECT_EQ(check_in(result, "transcript")["line"], 5);
}

TEST(Conversation, LongLinesAndManyLinesArriveWhole) {
  std::string input = std::string(9000, 'x') + "\x7f\x15\n";
  for (int i = 0; i < 300; ++i) {
    input += "line\n";
  }
  FileSet files =
      program(R"(int n = 0; while (std::getchar() != EOF) ++n; std::printf("%d\n", n);)",
              "reference/main.cpp");
  files["runs/long.in"] = input;
  const Lab lab("[[check]]\nid = 'a'\npoints = 1\necho = true\nruns = 'runs'\n", files);
  ASSERT_EQ(lab.run("gradekit record lab").code, 0);
  EXPECT_EQ(read_file(lab.path() / "lab/runs/long.out"), input + "10503\n");
}

TEST(Conversation, AStepMatchesWholeWordsAndNumbers) {
  for (const char* text : {"8", "is 8.", "x=8, y", "...8cm"}) {
    EXPECT_TRUE(end_of_match("8", text, {})) << text;
  }
  for (const char* text : {"18", "80", "-8", "8.5", "0.8", ""}) {
    EXPECT_FALSE(end_of_match("8", text, {})) << text;
  }
  EXPECT_EQ(end_of_match("is valid", "it is\n valid!", {}), 12U);
  EXPECT_FALSE(end_of_match("valid", "invalid", {}));
  EXPECT_EQ(end_of_match("a+", "baab", {Comparison::Mode::pattern}), 3U);
}

TEST(Screen, ShowsWhatATerminalWould) {
  for (const auto& [written, shown] :
       std::vector<std::pair<std::string, std::string>>{{"\033[1;31m8\033[0m\r\n", "8\n"},
                                                        {"10%\r100%\n", "100%\n"},
                                                        {"long\r\033[Kok", "ok"},
                                                        {"caf\u00e9\b \b!", "caf!"},
                                                        {"\033]0;title\a$ \033(Bx\033[", "$ x"},
                                                        {"one\n\033[2J\033[Htwo", "one\ntwo"}}) {
    Screen screen;
    screen.write(written);
    EXPECT_EQ(screen.text(), shown);
  }
}

const std::string factor_checker = R"(#include <gradekit/checker.hpp>
gradekit::Ruling check(const gradekit::CheckedRun& run) {
  const int secret_number = std::stoi(run.input), factor = std::stoi(run.output);
  if (factor < 2 || secret_number % factor != 0) return gradekit::wrong("That is no factor.");
  return factor < secret_number ? gradekit::right() : gradekit::partly(0.25, "Find a smaller one.");
})";

TEST(Checker, JudgesWrittenAndGeneratedRunsHereAndInAHandout) {
  const auto printing = [](const std::string& what, const std::string& name = "main.cpp") {
    return program(R"(int n = 0; std::scanf("%d", &n); std::printf()" + what + ");", name);
  };
  FileSet files = printing(R"("%d", 2)", "reference/main.cpp");
  files["checker.cpp"] = factor_checker;
  const Lab lab(R"(
[[check]]
id = "written"
points = 8
checker = "checker.cpp"
partial = true
run = [{ input = "10" }, { input = "40" }]

[[check]]
id = "generated"
points = 4
checker = "checker.cpp"
generate = "{tens}0"
values.tens = { int = [1, 9] }
trials = 4
)",
                files);
  EXPECT_EQ(lab.check(printing(R"("%d", n / 2)"))["score"], 12);
  const auto ten = lab.check(printing(R"("%d", 10)"));
  EXPECT_EQ(check_in(ten, "written")["score"], 5);
  EXPECT_EQ(check_in(ten, "generated")["score"], 1);
  EXPECT_EQ(check_in(ten, "generated")["message"], "Find a smaller one. 1 of 4 runs failed.");

  ASSERT_EQ(lab.run("gradekit handout lab --out out").code, 0);
  EXPECT_EQ(lab.run("grep -rl secret_number out").out, "");
  EXPECT_EQ(
      nlohmann::json::parse(lab.run("cp student/* out && out/check --format json").out)["score"],
      6);

  lab.submit(printing(R"("none")"));
  const ShellResult broken = lab.run("gradekit check student --assignment lab");
  EXPECT_EQ(broken.code, 2);
  EXPECT_TRUE(contains(broken.out + broken.err, "the checker threw")) << broken.out << broken.err;
}

}  // namespace
}  // namespace gradekit
