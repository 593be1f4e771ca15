// Nothing secret reaches a student, in a handout or in a report.

#include <fmt/core.h>
#include <gtest/gtest.h>

#include "grading/tests/small_lab.hpp"

namespace gradekit {
namespace {

using Json = nlohmann::json;

const std::string in_c = "[build]\nstandard = 'c11'\n";

// `body` follows the reading of `n`, on line 2.
std::string reading_n(const std::string& body) {
  return "#include <stdio.h>\nint main(void) { int n = 0; scanf(\"%d\", &n); " + body + "\n}\n";
}

const std::string doubling = reading_n(R"(printf("%d\n", 2 * n); /* the model answer */)");

std::string doubles(const std::string& id, int n, const std::string& keys = "") {
  return fmt::format(
      "[[check]]\nid = '{}'\npoints = 2\n{}\nrun = [{{ input = '{}', output = '{}' }}]\n", id, keys,
      n, 2 * n);
}

std::string programs_in_handout(const Lab& lab) {
  return lab.run("cd out/.gradekit/assignment && find . -type f -perm -u+x").out;
}

Json check_in_handout(const Lab& lab, const std::string& options = "") {
  const ShellResult run = lab.run("cp student/* out && out/check --format json " + options);
  EXPECT_NE(run.code, 2) << run.err;
  return Json::parse(run.out);
}

TEST(NoSolution, AGeneratedCheckCarriesAnswersAndStillShowsASmallInput) {
  const Lab lab(in_c + R"([[check]]
id = "any"
points = 10
partial = true
generate = "{n}\n"
trials = 8
values.n = { int = [0, 1000000] }
)",
                {{"reference/main.c", doubling}});
  const ShellResult written = lab.run("gradekit handout lab --out out");
  EXPECT_TRUE(contains(written.out, "- the reference's answers to the generated")) << written.err;
  EXPECT_EQ(programs_in_handout(lab), "");

  const Json graded = lab.check({{"main.c", reading_n(R"(printf("%d\n", n < 3 ? 2 * n : 0);)")}});
  const Json here = check_in_handout(lab);
  EXPECT_EQ(here["score"], graded["score"]);
  EXPECT_EQ(check_in(here, "any")["counterexample"], "3");
  EXPECT_EQ(check_in(here, "any")["expected"], "6");
  const Json seeded = check_in(check_in_handout(lab, "--seed 9"), "any");
  EXPECT_EQ(seeded["status"], "not_checked");
  EXPECT_EQ(seeded["message"],
            "With --seed this needs the reference solution, which is not in the handout.");
  EXPECT_TRUE(lab.run("out/check --seed 9 --only any").out.starts_with("lab: not checked here\n"));

  const ShellResult given = lab.run("rm -r out && gradekit handout lab --out out --with-reference");
  EXPECT_TRUE(contains(given.out, "- the reference as a program")) << given.err;
  EXPECT_NE(programs_in_handout(lab), "");
  EXPECT_EQ(check_in(check_in_handout(lab, "--seed 9"), "any")["status"], "failed");
}

// All tests of calls share one judge, as it is slow to compile.
const FileSet judge_files = {{"interface.hpp", R"(#include <gradekit/interface.hpp>
GRADEKIT_CLASS(Pile)
GRADEKIT_CONSTRUCTOR(Pile)
GRADEKIT_METHOD(put, void(int value))
GRADEKIT_METHOD(take, int())
GRADEKIT_METHOD(outweighs, bool(const Pile& other))
GRADEKIT_END
GRADEKIT_FUNCTION(twice, int(int n))
GRADEKIT_FUNCTION(total, int(int n))
GRADEKIT_FUNCTION(choose, int())
GRADEKIT_FUNCTION(echo, void())
)"},
                             {"checks.cpp", R"(#include <gradekit/checks.hpp>
#include "interface.hpp"
using namespace gradekit;
const Cases<int> numbers("number", [](const Table& entry) { return int(entry.integer("n")); });
TEST(calls, cases) { for (int n : numbers.get()) expect_equal(student::twice(n), 2 * n); }
TEST(calls, plain) {
  like_reference(between(0, 100000), [](int n) { return student::twice(n); }, {.trials = 10});
}
TEST(calls, objects) {
  like_reference(between(0, 100000), [](int n) {
    student::Pile one, other;
    other.put(500);
    one.put(n);
    const int heavier = one.outweighs(other);
    const int taken = one.take();
    return std::vector<int>{heavier, taken, attempt([&] { one.take(); }).has_value()};
  }, {.trials = 10});
}
TEST(calls, remembers) {
  like_reference(between(0, 99), [](int n) { return student::total(n); }, {.trials = 10});
}
TEST(calls, streams) {
  like_reference(between(0, 99), [](int n) {
    set_input(std::to_string(n));
    student::echo();
    return take_output() + run_program({.input = std::to_string(n)}).output;
  }, {.trials = 2, .shrinks = 2});
}
TEST(calls, replies) {
  const int chosen = student::choose();
  expect_equal(on_reference([&] { return student::twice(chosen); }) % 2, 0);
}
)"}};

std::string judge_toml(const std::string& keys, const std::vector<std::string>& checks) {
  std::string toml =
      "[judge]\ninterface = 'interface.hpp'\nheaders = ['pile.hpp']\nsources = ['checks.cpp']\n" +
      keys + '\n';
  for (const std::string& check : checks) {
    toml += "[[check]]\npoints = 1\nid = 'calls." + check + "'\n";
  }
  return toml;
}

const std::vector<std::string> judge_checks = {"plain",   "objects", "remembers",
                                               "streams", "replies", "cases"};

// Each pair is a text of the right solution, and what replaces it.
FileSet pile(const std::string& folder, const FileSet& edits = {}) {
  FileSet files = {{folder + "pile.hpp", R"(struct Pile {
  int top = -1;
  void put(int value) { top = value; }
  int take() { if (top < 0) throw 1; const int value = top; top = -1; return value; }
  bool outweighs(const Pile& other) const { return top > other.top; }
};
int twice(int n);
int total(int n);
int choose();
void echo();
)"},
                   {folder + "main.cpp", R"(#include <cstdio>
int twice(int n) { return n + n; }
int total(int n) { static int sum; return sum += n; }
int choose() { return 1; }
void echo() { int n = 0; if (std::scanf("%d", &n) == 1) std::printf("%d\n", twice(n)); }
int main() { echo(); }
)"}};
  for (auto& [name, text] : files) {
    for (const auto& [from, to] : edits) {
      text = replace_all(text, from, to);
    }
  }
  return files;
}

FileSet with_judge(FileSet files) {
  files.merge(FileSet(judge_files));
  files.merge(pile("reference/"));
  return files;
}

TEST(NoSolution, CallsGetRecordedAnswersAndScoreAsInGrading) {
  const Lab lab(judge_toml("", judge_checks), with_judge({}));
  const ShellResult written = lab.run("gradekit handout lab --out out");
  ASSERT_EQ(written.code, 0) << written.err;
  EXPECT_EQ(programs_in_handout(lab), "./gradekit-files/judge\n");
  lab.submit(pile(""));
  EXPECT_EQ(check_in_handout(lab)["score"], 6);
  EXPECT_EQ(check_in(check_in_handout(lab, "--seed 9"), "calls.plain")["status"], "not_checked");

  const Json graded = lab.check(pile("", {{"n + n", "n < 3 ? n + n : 0"},
                                          {"throw 1", "return 0"},
                                          {"sum += n", "sum = n"},
                                          {"return 1;", "return 1234567;"}}));
  const Json here = check_in_handout(lab);
  for (const char* id : {"calls.plain", "calls.objects", "calls.remembers", "calls.streams"}) {
    EXPECT_EQ(check_in(here, id)["status"], "failed") << id;
    EXPECT_EQ(check_in(here, id)["symptom"], check_in(graded, id)["symptom"]) << id;
  }
  EXPECT_EQ(check_in(here, "calls.plain")["counterexample"], "3");
  EXPECT_EQ(check_in(here, "calls.objects")["counterexample"], "0");
  // What the reference is asked there depends on the student's answer.
  EXPECT_EQ(check_in(graded, "calls.replies")["status"], "passed");
  EXPECT_EQ(check_in(here, "calls.replies")["status"], "not_checked");
}

const std::string long_solution = R"(#include <stdio.h>
static int twice(int number) {
  int doubled = number + number;
  return doubled;
}
int main(void) {
  int number = 0;
  if (scanf("%d", &number) != 1) return 1;
  printf("%d\n", twice(number));
}
)";

TEST(NoSolution, AStubThatHoldsASecretIsRefusedWhateverTheFileIsCalled) {
  const Lab lab(
      "stub = 'stub'\n" + in_c + doubles("small", 1) + doubles("large", 777001, "hidden = true"),
      {{"reference/main.c", long_solution}, {"stub/main.c", "int main(void) {}\n"}});
  ASSERT_EQ(lab.run("mkdir class && cp -r lab/reference class/ann && cp -r lab/stub clean && "
                    "gradekit grade lab class --out results")
                .code,
            0);
  const std::string solution = " holds the solution in lab/reference/main.c";
  for (const auto& [command, said] : FileSet{
           {"cp ../reference/main.c main.c.save", "lab/stub/main.c.save" + solution},
           {"ln -s ../reference/main.c answer.c", "lab/stub/answer.c" + solution},
           {"mkdir course && cp ../reference/main.c course/x.txt", "course/x.txt" + solution},
           {"sed 's/return 1/return 2/; s/^ */\t/' ../reference/main.c >old", "old:2" + solution},
           {"(echo Hint; cat ../reference/main.c) >README.md", "README.md:2" + solution},
           {"(echo '#if 0'; cat ../reference/main.c; echo '#endif') >>main.c",
            "stub/main.c:3" + solution},
           {"sed 's/doubled/d/; s/number/n/g' ../reference/main.c >main.c",
            "the stub earns full marks:\n  lab/stub/main.c:2\n"},
           {"gzip <../reference/main.c >main.gz", "main.gz" + solution},
           {"gzip <../reference/main.c | head -c 40 >main.gz",
            "main.gz holds compressed data that is damaged"},
           {"ln -s ../reference linked", "linked/main.c" + solution},
           {"ln -s .. up", "up links to a folder that it lies in"},
           {"tar czf all.tgz -C .. reference", "all.tgz (reference/main.c)" + solution},
           {"cp ../reference/main.c .", "lab/stub/main.c" + solution},
           {"echo 777001 >try.txt", "try.txt holds an input of the hidden check 'large'"},
           {"echo 1554002 >try.txt", "try.txt holds an expected output of the hidden check"},
           {"cp ../assignment.toml notes", "notes holds the hidden checks in lab/assignment.toml"},
           {"g++ -x c -S ../reference/main.c", "main.s holds the compiled solution"},
           {"echo '# v2 git bundle' >old", "old holds a repository's history"},
           {"gradekit check . --assignment .. >../report; mv ../report .", "report holds "},
           {"cp ../../results/grades.csv a", "lab/stub/a holds results of grading"},
           {"cp ../../results/results/ann.json a", "lab/stub/a holds results of grading"},
           {"cp ../../results/pages/ann.html a", "lab/stub/a:"}}) {
    ASSERT_EQ(lab.run("rm -r lab/stub && cp -r clean lab/stub && cd lab/stub && " + command).code,
              0);
    const ShellResult refused = lab.run("gradekit handout lab --out out");
    EXPECT_EQ(refused.code, 2) << command;
    EXPECT_TRUE(contains(refused.err, said)) << command << '\n' << refused.err;
    EXPECT_FALSE(fs::exists(lab.path() / "out")) << command;
  }
  const ShellResult validated = lab.run("gradekit validate lab --seeds 1");
  EXPECT_EQ(validated.code, 1);
  EXPECT_TRUE(contains(validated.out, "would give secrets away in a handout")) << validated.out;
}

TEST(NoSolution, WhatTheStubSharesAndWhatIsPublicGoesIn) {
  const std::string helper = "int help(int number) { return number * 2 + 0 * number; }\n";
  const Lab lab("stub = 'stub'\n" + in_c + doubles("small", 12345) + R"([[check]]
id = "large"
points = 1
hidden = true
run = [{ input = "7", output = "14", files."words.txt" = { file = "stub/words.txt" } }]
)",
                {{"reference/main.c", long_solution},
                 {"reference/help.c", helper},
                 {"stub/help.c", helper},
                 {"stub/main.c", replace_all(long_solution, "number + number", "0")},
                 {"stub/words.txt", "some words\n"},
                 {"stub/sample.in", "12345\n"}});
  const ShellResult written = lab.run("gradekit handout lab --out out");
  EXPECT_EQ(written.code, 0) << written.err;
}

TEST(NoSolution, AFolderOfAPublicCheckTakesNoHiddenRunAlong) {
  const auto handout_with = [](const std::string& folder) {
    const Lab lab(in_c +
                      "[[check]]\nid = 'shut'\npoints = 1\nhidden = true\nruns = 'tests/shut'\n"
                      "files.words = { file = 'data/words' }\n" +
                      doubles("open", 1, "files.here = { file = '" + folder + "' }"),
                  {{"reference/main.c", doubling},
                   {"data/words", "some words\n"},
                   {"tests/shut/1.in", "123456\n"},
                   {"tests/shut/1.out", "246912\n"}});
    return lab.run("gradekit handout lab --out out");
  };
  const ShellResult refused = handout_with("tests");
  EXPECT_EQ(refused.code, 2);
  EXPECT_TRUE(contains(refused.err, "holds an input of the hidden check 'shut'")) << refused.err;
  const ShellResult shared = handout_with("data");
  EXPECT_TRUE(contains(shared.out, "shares with public ones: words")) << shared.err;
}

TEST(NoSolution, ARunThatIsBothPublicAndHiddenIsRefusedByEveryCommand) {
  const Lab lab(R"([[check]]
id = "public"
points = 2
runs = "runs"
[[check]]
id = "secret"
points = 8
hidden = true
runs = "runs/hidden"
)",
                {{"reference/main.c", doubling},
                 {"runs/a.in", "1"},
                 {"runs/a.out", "2"},
                 {"runs/hidden/b.in", "777001"},
                 {"runs/hidden/b.out", "1554002"}});
  for (const std::string command :
       {"handout lab --out out", "validate lab", "check lab/reference --assignment lab"}) {
    const ShellResult refused = lab.run("gradekit " + command);
    EXPECT_EQ(refused.code, 2) << command;
    EXPECT_TRUE(refused.err.starts_with(
        "gradekit: lab/assignment.toml:12: the check 'secret' is hidden, but would go into "
        "handouts with 'public': both have the run 'b'. Keep it in one of them"))
        << refused.err;
  }
}

TEST(NoSolution, TestsThatTakeTheSolutionAlongAreRefusedWithTheirLine) {
  const std::string solution = "int sum(int a, int b) { return a + b; }\n";
  for (const char* line :
       {"support = 'reference/sum.c'", "data = 'reference'", "support = 'copy.c'"}) {
    const Lab lab(
        fmt::format("[[suite]]\nframework = 'main'\nfiles = 'test.c'\n{}\n"
                    "[[check]]\nid = 'sum'\npoints = 1\ntests = '*'\n",
                    line),
        {{"reference/sum.c", solution}, {"copy.c", solution}, {"test.c", "int main() {}"}});
    const ShellResult refused = lab.run("gradekit check lab/reference --assignment lab");
    EXPECT_EQ(refused.code, 2) << line;
    EXPECT_TRUE(refused.err.starts_with("gradekit: lab/assignment.toml:7: ")) << refused.err;
    EXPECT_TRUE(contains(refused.err, " is the solution's sum.c, so it would be tested in the "))
        << refused.err;
  }
}

TEST(NoSolution, AHeaderThatNamesAFrameworkIsStillTheSolutions) {
  const Lab lab(
      "[[googletest]]\nfiles = 'tests/*.cpp'\n[[check]]\nid = 'a'\npoints = 5\ntests = '*'",
      {{"reference/calc.hpp", R"(#include <gtest/gtest.h>
class Calc { FRIEND_TEST(Calc, Adds); public: int add(int a, int b) { return a + b; /* model */ } };
)"},
       {"reference/main.cpp", "int main() {}\n"},
       {"tests/calc_test.cpp", R"(#include <gtest/gtest.h>
#include "../reference/calc.hpp"
TEST(Calc, Adds) { EXPECT_EQ(Calc().add(2, 3), 5); }
)"}});
  const Json result = lab.check({{"calc.hpp", "struct Calc { int add(int, int) { return 0; } };\n"},
                                 {"main.cpp", "int main() {}\n"}});
  EXPECT_EQ(check_in(result, "a")["status"], "failed");
  ASSERT_EQ(lab.run("gradekit handout lab --out out").code, 0);
  EXPECT_EQ(lab.run("grep -rlF '/* model */' out").out, "");
}

// Every format, as a student gets it, and what is printed meanwhile. The time, and
// GitHub's random token, are cut.
FileSet students_reports(const Lab& lab, const FileSet& files) {
  lab.submit(files);
  std::string command =
      "rm -rf seen; mkdir seen; CLASSROOM=c ASSIGNMENT=a SUBMISSION_TAG=t COMMIT_URL=u "
      "RELEASE_URL=r GITHUB_STEP_SUMMARY=seen/summary "
      "gradekit check student --assignment lab --audience student --verbose";
  for (const char* format : {"text", "json", "html", "github", "junit", "gradescope",
                             "prairielearn", "autolab", "classroom50"}) {
    command += fmt::format(" --format {0} --output seen/{0}", format);
  }
  lab.run(command +
          " >seen/log 2>&1; sed -i /datetime/d seen/classroom50; "
          "sed -Ei 's/::[0-9a-f]{32}//' seen/github");
  return read_folder(lab.path() / "seen");
}

void expect_same_reports(const Lab& one, const Lab& other, const FileSet& files) {
  const FileSet first = students_reports(one, files);
  const FileSet second = students_reports(other, files);
  ASSERT_GE(first.size(), 10U);
  for (const auto& [format, report] : first) {
    EXPECT_EQ(report, second.at(format)) << format;
  }
}

// A line for each number, so that where the memory error is tells the number.
std::string error_at_line_of(const std::string& number, int first) {
  std::string code = "volatile int t[1] = {0}, k = 1; switch (" + number + ") {\n";
  for (int n = first; n < first + 10; ++n) {
    code += fmt::format("case {}: k = t[k]; break;\n", n);
  }
  return code + "}";
}

Lab lab_with_every_kind(int secret) {
  const std::string hidden = "[[check]]\nhidden = true\npoints = 1\n";
  return {
      judge_toml("hidden_cases = 'cases.toml'", judge_checks) + "hidden = true\n" +
          "[[suite]]\nframework = 'main'\nfiles = 'secret.cpp'\nhidden = true\n" +
          doubles("runs", secret, "hidden = true") + doubles("open", 1) + hidden +
          fmt::format("id = 'made'\ngenerate = '{{n}}'\nvalues.n = {{ int = [{0}, {0}] }}\n",
                      secret) +
          hidden + "id = 'suite'\ntests = '*'\n" + hidden +
          fmt::format("id = 'bans'\nforbidden_symbols = ['{}']\n",
                      secret % 2 == 0 ? "puts" : "putchar") +
          "[[check]]\nid = 'memory'\npoints = 2\nmemory_errors = true\n"
          "[[check]]\nid = 'after'\npoints = 1\ndepends_on = 'memory'\n"
          "run = [{ input = '2', output = '4' }]\n",
      with_judge({{"cases.toml", fmt::format("format = 1\n[[number]]\nn = {}\n", secret)},
                  {"secret.cpp", fmt::format("#include <cassert>\nint twice(int);\n"
                                             "int main() {{ assert(twice({0}) == 2 * {0}); }}\n",
                                             secret)}})};
}

TEST(NoHiddenData, ReportsAreTheSameWhateverTheHiddenChecksFeed) {
  const Lab one = lab_with_every_kind(70'003);
  const Lab other = lab_with_every_kind(70'006);
  const FileSet files = pile(
      "",
      {{"return n + n;",
        error_at_line_of("n", 70'000) +
            R"( if (n >= 70000 && n < 70010) { std::puts("x"); std::putchar('y'); return n; } return n + n;)"}});
  expect_same_reports(one, other, files);

  const Json full = one.check(files);
  for (const char* id : {"calls.cases", "runs", "made", "suite", "bans", "memory"}) {
    EXPECT_EQ(check_in(full, id)["score"], 0) << id;
  }
  EXPECT_EQ(check_in(full, "memory")["line"], 6);
  EXPECT_EQ(check_in(full, "after")["status"], "skipped");
}

TEST(NoHiddenData, GradescopeShowsWhatHiddenChecksCostOnlyWithTheirPoints) {
  const auto lab_of = [](int secret) {
    return Lab(in_c + doubles("secret", secret, "hidden = true") +
                   "[[check]]\nid = 'memory'\npoints = 2\nmemory_errors = true\n" +
                   doubles("after", 1, "depends_on = 'memory'"),
               {{"reference/main.c", doubling}});
  };
  const FileSet files = {
      {"main.c", reading_n(error_at_line_of("n", 70) + R"(printf("%d", 2 * n);)")}};
  Json costly = Json::parse(students_reports(lab_of(73), files).at("gradescope"));
  Json clean = Json::parse(students_reports(lab_of(5), files).at("gradescope"));
  EXPECT_EQ(costly["score"], 2);
  EXPECT_EQ(clean["score"], 6);
  const auto visible = [](const Json& report) {
    Json seen = {report["output"]};
    double total = 0;
    for (const Json& test : report["tests"]) {
      total += test["score"].get<double>();
      if (test["visibility"] == "visible") {
        seen.push_back(test);
      }
    }
    EXPECT_EQ(total, report["score"]);
    return seen;
  };
  EXPECT_EQ(visible(costly), visible(clean));
  EXPECT_EQ(visible(clean).size(), 3U);
}

TEST(NoHiddenData, AGradersErrorIsForStaff) {
  const auto lab_of = [](int secret) {
    return Lab(in_c + doubles("secret", secret, "hidden = true\nchecker = 'fails.cpp'"),
               {{"reference/main.c", doubling}, {"fails.cpp", R"(#include <gradekit/checker.hpp>
gradekit::Ruling check(const gradekit::CheckedRun& run) {
  return std::stoi(run.output) > 0 ? gradekit::right() : gradekit::wrong("no");
})"}});
  };
  const Lab lab = lab_of(31337);
  const FileSet files = {{"main.c", reading_n(R"(printf("I read %d", n);)")}};
  expect_same_reports(lab, lab_of(4242), files);
  EXPECT_TRUE(contains(read_file(lab.path() / "seen/text"), "The grader failed."));
  EXPECT_TRUE(says(lab.check(files)["message"], "31337"));
  const std::string check = "gradekit check student --assignment lab --format gradescope ";
  EXPECT_TRUE(contains(lab.run(check + "--output results.json").err, "31337"));

  lab.run("mkdir class && mv student class/ann && gradekit grade lab class --out results");
  ASSERT_EQ(lab.run("grep -q 31337 results/pages/ann.html").code, 0);
  lab.run("gradekit export results --to feedback --out feedback");
  EXPECT_EQ(lab.run("grep -rl 31337 feedback").out, "");
}

TEST(NoHiddenData, AMistakeIsNamedByThePublicChecksAlone) {
  const auto lab_of = [](int secret) {
    return Lab("mistakes = 'mistakes.toml'\n" + in_c + doubles("a.open", 1) +
                   doubles("a.secret", secret, "hidden = true"),
               {{"reference/main.c", doubling}, {"mistakes.toml", R"(format = 1
[[mistake]]
id = "triples"
says = "You triple it."
caught_by = ["a.open", "a.secret"]
edit = [{ file = "main.c", find = "2 * n", replace = "3 * n" }]
)"}});
  };
  const Lab one = lab_of(73);
  const Lab other = lab_of(74);
  const FileSet files = {{"main.c", reading_n(R"(printf("%d\n", n == 74 ? 0 : 3 * n);)")}};
  for (const Lab* lab : {&one, &other}) {
    ASSERT_EQ(lab->run("gradekit validate lab --seeds 1").code, 0);
  }
  EXPECT_EQ(check_in(one.check(files), "a.open").value("mistake", ""), "You triple it.");
  EXPECT_EQ(check_in(other.check(files), "a.open").value("mistake", ""), "");
  expect_same_reports(one, other, files);
}

}  // namespace
}  // namespace gradekit
