#include <gtest/gtest.h>

#include <algorithm>

#include "grading/known_mistakes/recognition.hpp"
#include "harness/tests/support/shell.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

using Names = std::vector<std::string>;

// The checks a.x, a.y and b.z, failed with these symptoms.
std::vector<Outcome> failing(const std::map<std::string, std::string>& symptoms) {
  std::vector<Outcome> outcomes;
  for (const char* id : {"a.x", "a.y", "b.z"}) {
    const bool fails = symptoms.contains(id);
    outcomes.push_back({.id = id,
                        .status = fails ? CheckStatus::failed : CheckStatus::passed,
                        .symptom = fails ? symptoms.at(id) : ""});
  }
  return outcomes;
}

Names named(const std::vector<Signature>& signatures, const std::vector<Outcome>& outcomes) {
  Names ids;
  for (const Signature* signature : matching_mistakes(signatures, outcomes)) {
    ids.push_back(signature->id);
  }
  return ids;
}

const Signature first{"first", "1st", {{"a.x", "1"}}, {"a.x"}};
const Signature second{"second", "2nd", {{"a.y", "2"}}, {"a.y"}};

TEST(Naming, NeedsTheSameWrongAnswers) {
  EXPECT_EQ(named({first}, failing({{"a.x", "1"}})), Names{"first"});
  EXPECT_EQ(named({first}, failing({{"a.x", "other"}})), Names{});
  EXPECT_EQ(named({{"chance", "", {{"a.x", ""}}, {"a.x"}}}, failing({{"a.x", ""}})), Names{});
}

TEST(Naming, NeedsEveryFailureInTheGroupExplained) {
  EXPECT_EQ(named({first, second}, failing({{"a.x", "1"}, {"b.z", "?"}})), Names{"first"});
  EXPECT_EQ(named({first, second}, failing({{"a.x", "1"}, {"a.y", "?"}})), Names{});
  EXPECT_EQ(named({first, second}, failing({{"a.x", "1"}, {"a.y", "2"}})),
            (Names{"first", "second"}));
  std::vector<Outcome> outcomes = failing({{"a.x", "1"}, {"a.y", "?"}});
  outcomes[1].missing = true;
  EXPECT_EQ(named({first}, outcomes), Names{"first"});
}

TEST(Naming, SaysNothingBetweenMistakesThatLookAlike) {
  const Signature twin{"twin", "other words", first.symptoms, first.fails};
  EXPECT_EQ(named({first, twin}, failing({{"a.x", "1"}})), Names{});
  const Signature wider{"wider", "wide", first.symptoms, {"a.x", "b.z"}};
  EXPECT_EQ(named({first, wider}, failing({{"a.x", "1"}})), Names{"first"});
  EXPECT_EQ(named({first, wider}, failing({{"a.x", "1"}, {"b.z", "3"}})), Names{"wider"});
}

TEST(Naming, RunsWhatItLacksAtTheSignaturesSeed) {
  std::vector<Names> asked;
  const Rerun rerun = [&](const Names& ids, std::uint64_t seed) {
    EXPECT_EQ(seed, 1U);
    asked.push_back(ids);
    std::vector<Outcome> outcomes = failing({{"a.x", "1"}});
    std::erase_if(outcomes,
                  [&](const Outcome& one) { return std::ranges::count(ids, one.id) == 0; });
    return outcomes;
  };
  const std::vector<RubricItem> rubric = {{"a.x"}, {"a.y"}, {"b.z"}};
  const std::map<std::string, std::string> words = {{"a.x", "1st"}};
  EXPECT_EQ(name_mistakes({1, {first}}, rubric, failing({{"a.x", "1"}}), 1, rerun), words);
  EXPECT_TRUE(asked.empty());
  EXPECT_EQ(name_mistakes({1, {first}}, rubric, {failing({{"a.x", "7"}})[0]}, 7, rerun), words);
  EXPECT_EQ(asked, (std::vector<Names>{{"a.x"}, {"a.y", "b.z"}}));
}

const char* const rubric = R"(format = 1
name = "double"
reference = "reference"
stub = "stub"
mistakes = "mistakes.toml"
[[check]]
id = "small.numbers"
points = 3
partial = true
runs = "runs"
[[check]]
id = "secret.large"
points = 1
hidden = true
run = [{ input = "500", output = "1000" }]
[[check]]
id = "other.file"
points = 1
run = [{ args = "out.txt", input = "4", writes."out.txt" = "8" }]
)";

const char* const program = R"(#include <cstdio>
int main(int argc, char** argv) {
  int n = 0;
  std::scanf("%d", &n);
  std::fprintf(argc > 1 ? std::fopen(argv[1], "w") : stdout, "%d\n", n * 2);
})";

std::string mistake(const std::string& id, const std::string& check, const std::string& answer) {
  return "[[mistake]]\nid = '" + id + "'\nsays = 'It is " + id + ".'\ncaught_by = '" + check +
         "'\nedit = [{ file = 'main.cpp', find = 'n * 2', replace = '" + answer + "' }]\n";
}

class Validate : public testing::Test {
protected:
  Validate() {
    write_folder(m_folder.path() / "a", {{"assignment.toml", rubric},
                                         {"mistakes.toml", "format = 1\n"},
                                         {"reference/main.cpp", program},
                                         {"stub/main.cpp", "int main() {}"},
                                         {"runs/two.in", "2"},
                                         {"runs/two.out", "4"},
                                         {"runs/minus.in", "-3"},
                                         {"runs/minus.out", "-6"}});
  }

  ShellResult run(const std::string& command) const { return shell(command, m_folder.path()); }
  fs::path path(const std::string& name) const { return m_folder.path() / name; }

private:
  TempFolder m_folder;
};

TEST_F(Validate, NamesAMistakeInASolutionThatIsWrittenDifferently) {
  write_file(path("a/mistakes.toml"),
             "format = 1\n" + mistake("unsigned", "small.numbers", "n < 0 ? n * -2 : n + n") +
                 mistake("capped", "secret.large", "n > 99 ? 0 : n + n"));
  const ShellResult validated = run("gradekit validate a --seeds 1");
  EXPECT_EQ(validated.code, 0);
  EXPECT_EQ(validated.out, R"(Sample             Score  Verdict
reference, seed 1    5/5  ok
stub                 0/5  ok
mistake unsigned   3.5/5  caught by small.numbers; named
mistake capped       4/5  caught by secret.large; named

2 mistakes: 2 caught, 2 named.
No mistake fails: other.file
double: no flaws.
)");
  EXPECT_TRUE(contains(validated.err, "Wrote a/signatures.toml"));
  EXPECT_FALSE(contains(run("gradekit validate a --seeds 1").err, "Wrote"));

  write_file(path("s/main.cpp"),
             replace_all(program, R"("%d\n", n * 2)", R"("%d ", __builtin_abs(n) << 1)"));
  EXPECT_TRUE(contains(run("gradekit check s --assignment a").out, "It is unsigned."));
  EXPECT_TRUE(contains(run("gradekit check s --assignment a --seed 9 --only small").out,
                       "It is unsigned."));

  ASSERT_EQ(run("gradekit handout a --out h && cp s/main.cpp h").code, 0);
  EXPECT_TRUE(contains(run("cd h && ./check").out, "It is unsigned."));
  EXPECT_EQ(run("grep -rlE 'It is capped|secret.large|n \\* -2' h").out, "");
}

TEST_F(Validate, FindsEachKindOfFlaw) {
  write_file(path("a/stub/main.cpp"), program);
  write_file(path("a/mistakes.toml"),
             "format = 1\n" + mistake("unseen", "small.numbers", "n == 7 ? 0 : n + n") +
                 mistake("broken", "small.numbers", "n *") +
                 "[[variant]]\nid = 'square'\n"
                 "edit = [{ file = 'main.cpp', find = 'n * 2', replace = 'n * n' }]\n");
  const ShellResult validated = run("gradekit validate a --seeds 1");
  EXPECT_EQ(validated.code, 1);
  for (const char* line :
       {"stub                 5/5  FLAW: earns more than a tenth of the marks\n",
        "variant square     1.5/5  FLAW: fails 3 checks\n",
        "mistake unseen       5/5  FLAW: passes small.numbers, which should catch it\n",
        "a/mistakes.toml:7: mistake broken: does not build\n", "double: 4 flaws.\n"}) {
    EXPECT_TRUE(contains(validated.out, line)) << line << validated.out;
  }
  EXPECT_EQ(run("gradekit validate a --only reference").code, 0);
}

TEST_F(Validate, RecordWritesWhatIsMissingAndKeepsTheRest) {
  fs::remove(path("a/runs/two.out"));
  write_file(path("a/runs/minus.out"), "by hand\n");
  const ShellResult recorded = run("gradekit record a");
  EXPECT_EQ(recorded.code, 1);
  EXPECT_EQ(read_file(path("a/runs/two.out")), "4\n");
  EXPECT_EQ(read_file(path("a/runs/minus.out")), "by hand\n");
  EXPECT_EQ(run("gradekit record a --overwrite").out, "Wrote a/runs/minus.out\n");
  EXPECT_EQ(read_file(path("a/runs/minus.out")), "-6\n");
}

TEST_F(Validate, SamplesNeverReplaceOtherFiles) {
  EXPECT_EQ(run("gradekit samples a --out class").out, "Wrote 2 submissions to class.\n");
  EXPECT_EQ(read_file(path("class/reference/main.cpp")), program);
  write_file(path("class/stub/main.cpp"), "a student's work");
  EXPECT_EQ(run("gradekit samples a --out class").code, 2);
  EXPECT_EQ(read_file(path("class/stub/main.cpp")), "a student's work");
}

}  // namespace
}  // namespace gradekit
