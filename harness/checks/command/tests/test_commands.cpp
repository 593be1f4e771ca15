#include <fmt/core.h>
#include <gtest/gtest.h>
#include <unistd.h>

#include "harness/tests/support/lab.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

using Json = nlohmann::json;

const std::string in_c = "[build]\nstandard = 'gnu17'\n";
const std::string makefile = "add: add.c\n\t$(CC) add.c -o add\nclean:\n\trm -f add\n";

// `body` is on line 3.
std::string adder(const std::string& body = "") {
  return "#include <stdio.h>\nint main(void) { int n[2], two = scanf(\"%d %d\", n, n + 1);\n" +
         body + "\nprintf(\"%d\\n\", n[0] + n[1]); return two - 2; }\n";
}

std::string command(const std::string& id, const std::string& line, const std::string& keys = "") {
  return fmt::format("[[check]]\nid = '{}'\npoints = 4\ncommand = '''{}'''\n{}\n", id, line, keys);
}

double score_of(const Json& result, const std::string& id) {
  return check_in(result, id).at("score");
}

::testing::AssertionResult says(const Json& json, const std::string& text) {
  return contains(json.dump(), text) ? ::testing::AssertionSuccess()
                                     : ::testing::AssertionFailure() << json.dump(1);
}

const std::string sign = "int sign(int n) { return (n > 0) - (n < 0); }\n";
const std::string half_sign = "int sign(int n) { return n > 0; }\n";
const std::string crashing_sign =
    "int sign(int n) {\n  return n > 9 ? *(volatile int*)8 : n > 0; }";
const std::string sign_tests = R"(#include <stdio.h>
int sign(int n);
static int bad;
#define TRY(name, x) (printf("t.c:%d:%s:%s\n", __LINE__, name, (x) ? "PASS" : "FAIL"), bad += !(x))
int main(void) {
  TRY("zero", sign(0) == 0);
  TRY("small", sign(1) == 1);
  TRY("large", sign(99) == 1);
  TRY("negative", sign(-4) == -1);
  return bad;
}
)";
const std::string unity_check =
    command("sign", "cc sign.c tests/t.c -o t && ./t",
            "files.tests = { file = 'tests' }\nresults = 'unity'\npartial = true");

TEST(ProgramByCommand, TheStudentsMakefileIsGradedAndACrashHasItsLine) {
  const Lab lab(in_c + "[[program]]\nname = 'add'\ncommand = 'make'\n" +
                    "[[check]]\nid = 'sum'\npoints = 4\nrun = [{ input = '2 3', output = '5' }]\n" +
                    command("clean", "make && make clean && test ! -e add"),
                {{"reference/add.c", adder()}, {"reference/Makefile", makefile}});
  EXPECT_EQ(lab.check({{"add.c", adder()}, {"Makefile", makefile}}).at("score"), 8);
  // Only the Makefile differs, so the result above must not be reused.
  const Json broken = lab.check({{"add.c", adder()}, {"Makefile", "this is no makefile\n"}});
  EXPECT_EQ(broken.at("score"), 0);
  EXPECT_TRUE(says(check_in(broken, "sum"), "missing separator"));

  const Json crash =
      lab.check({{"lab/code/add.c", adder("n[two] = 0;")},
                 {"lab/build.sh", "#!/bin/sh\r\ncc code/add.c -o add\r\n"},
                 {"lab/Makefile", "add:\r\n\t./build.sh\r\nclean:\r\n\trm add\r\n"}});
  EXPECT_EQ(score_of(crash, "clean"), 4);
  EXPECT_EQ(check_in(crash, "sum").at("status"), "crashed");
  EXPECT_TRUE(says(check_in(crash, "sum"), R"("line":3)"));
}

TEST(ProgramByCommand, ItMayBeALinkAndAnotherMachinesDependenciesDoNoHarm) {
  const Lab lab(in_c + "[[program]]\nname = 'add'\ncommand = 'make'\n" +
                    "[[check]]\nid = 'sum'\npoints = 4\nrun = [{ input = '2 3', output = '5' }]\n",
                {{"reference/add.c", adder()}, {"reference/Makefile", makefile}});
  const Json linked = lab.check(
      {{"add.c", adder()},
       {"add.d", "add.o: add.c \\\n /usr/lib/gcc/other/9/include/stddef.h\n"},
       {"Makefile", "add: add.o\n\tmkdir b; cc add.o -o b/add; ln -s b/add add\ninclude add.d\n"}});
  EXPECT_EQ(linked.at("score"), 4) << linked.dump(1);
  EXPECT_TRUE(says(lab.check({{"add.c", adder()}, {"Makefile", "all:\n\tln -s /bin/true add\n"}}),
                   "did not leave a compiled program"));
}

TEST(Command, EachTestEarnsItsShareAndThoseBeforeACrashCount) {
  const Lab lab(
      in_c + unity_check + replace_all(unity_check, "'sign'", "'part'") + "tests = 'zero'",
      {{"reference/sign.c", sign}, {"tests/t.c", sign_tests}});
  const Json half = lab.check({{"sign.c", half_sign}, {"tests/t.c", "int main(void) {}\n"}});
  EXPECT_EQ(score_of(half, "sign"), 3);
  EXPECT_TRUE(says(half, "The test negative failed. 3 of 4 tests passed."));

  const Json both = lab.check({{"sign.c", crashing_sign}});
  EXPECT_EQ(score_of(both, "part"), 4);
  const Json crash = check_in(both, "sign");
  EXPECT_EQ(crash.at("score"), 2);
  EXPECT_TRUE(says(crash, "invalid pointer"));
  EXPECT_TRUE(says(crash, R"("line":2)"));
  EXPECT_TRUE(says(lab.check({{"sign.c", "int sign(int n) { return m; }"}}), "does not compile"));
}

TEST(Suite, OneMainReportsManyTests) {
  const Lab lab(in_c +
                    "[[suite]]\nframework = 'main'\nfiles = 't.c'\nresults = 'unity'\n"
                    "[[check]]\nid = 'sign'\npoints = 4\ntests = '*'\npartial = true\n",
                {{"reference/sign.c", sign}, {"t.c", sign_tests}});
  EXPECT_EQ(lab.check({{"sign.c", half_sign}}).at("score"), 3);
  EXPECT_EQ(lab.check({{"sign.c", crashing_sign}}).at("score"), 2);
  EXPECT_EQ(lab.run("gradekit handout lab --out out").code, 0);
  EXPECT_EQ(Json::parse(lab.run("cp student/* out && out/check --format json").out).at("score"), 2);
}

TEST(Command, AScriptCannotHideASanitizersFindingAndMemoryErrorsCostOnce) {
  const std::string quiet = "make -s && echo 2 3 | ./add 2>/dev/null | cat";
  const Lab lab(in_c + command("sum", quiet + " >/dev/null") +
                    command("plain", quiet, "output = '5'\nsanitizers = 'none'"),
                {{"reference/add.c", adder()}, {"reference/Makefile", makefile}});
  const FileSet overflowing = {{"add.c", adder("volatile int big = 2147483647; big += two;")},
                               {"Makefile", makefile}};
  const Json result = lab.check(overflowing);
  EXPECT_EQ(score_of(result, "sum"), 0);
  EXPECT_TRUE(says(check_in(result, "sum"), "signed integer overflow"));
  EXPECT_EQ(score_of(result, "plain"), 4);

  const Lab priced(in_c + command("sum", quiet, "output = '5'") +
                       "[[check]]\nid = 'memory'\npoints = 1\nmemory_errors = true\n",
                   {{"reference/add.c", adder()}, {"reference/Makefile", makefile}});
  EXPECT_EQ(priced.check(overflowing).at("score"), 4);
  EXPECT_EQ(priced.check({{"add.c", adder()}, {"Makefile", "broken"}}).at("score"), 0);
  const std::string probing = "add:\n\tmkdir CMakeFiles && $(CC) add.c -o CMakeFiles/a && false\n";
  EXPECT_EQ(priced.check({{"add.c", adder()}, {"Makefile", probing}}).at("score"), 0);
}

TEST(Command, TheCoursesFilesCannotBeReplaced) {
  const Lab lab(
      command("own", "sh build.sh; echo >>log; sh judge.sh",
              "files.log = ''\nfiles.'judge.sh' = 'grep -q right answer.txt'") +
          command("given", "make", "files.Makefile = \"all:\\n\\tgrep right answer.txt\""),
      {{"reference/a.c", "int a;"},
       {"reference/answer.txt", "right"},
       {"reference/build.sh", "true"}});
  EXPECT_EQ(lab.check({{"a.c", "int a;"}, {"answer.txt", "right"}, {"build.sh", ":"}}).at("score"),
            8);
  EXPECT_EQ(
      lab.check({{"a.c", "int a;"}, {"judge.sh", "true"}, {"GNUmakefile", "all:\n"}}).at("score"),
      0);
  EXPECT_TRUE(
      says(check_in(lab.check({{"a.c", "int a;"}, {"build.sh", "echo true >judge.sh"}}), "own"),
           "changed or removed judge.sh, which the course provides"));
}

TEST(Command, ItIsConfinedAndBounded) {
  const Lab lab("[limits]\nwall_seconds = 30\n" + command("run", "sh go.sh", "seconds = 1") +
                    command("timeout", "timeout 0.1 sleep 9; test $? = 124"),
                {{"reference/a.c", "int a;"}, {"reference/go.sh", "true"}});
  const auto status_of = [&](const std::string& script) {
    return check_in(lab.check({{"a.c", "int a;"}, {"go.sh", script}}), "run").at("status");
  };
  EXPECT_EQ(status_of("echo true >/tmp/x && cd /tmp && cp -p x y && chmod +x y && /tmp/y"),
            "passed");
  EXPECT_EQ(
      status_of("echo a >/tmp/x && ln -s /tmp/x l && grep a l && test $(realpath l) = /tmp/x"),
      "passed");
  EXPECT_EQ(status_of("mkdir -p $PWD/x/y $TMPDIR/q /tmp/a/b && ls -d x/y ../tmp/q /tmp/a/b"),
            "passed");
  EXPECT_EQ(status_of("cat " + (lab.path() / "lab/reference/a.c").string()), "failed");
  EXPECT_EQ(status_of("while :; do :; done"), "timed_out");
  EXPECT_EQ(lab.run("gradekit check lab/reference --assignment lab").code, 0);
}

TEST(Command, AScoreAJunitFileAndAChoiceOfTests) {
  const std::string xml = "sh junit.sh";
  const Lab lab(
      command("score", "cat score.txt", R"(score = 'Total: (\d+)/(\d+)')") +
          command("a", xml, "results = 'junit:r.xml'\ntests = 'a*'") +
          command("b", xml, "results = 'junit:r.xml'\ntests = 'b'"),
      {{"reference/a.c", "int a;"},
       {"reference/score.txt", "Total: 8/8"},
       {"reference/junit.sh", R"(echo '<testcase name="a"/><testcase name="b"/>' >r.xml)"}});
  const Json result = lab.check({{"a.c", "int a;"},
                                 {"score.txt", "Total: 8/8\nTotal: 2/2"},
                                 {"r.xml", R"(<testcase name="b"/>)"},
                                 {"junit.sh", R"(echo '<testcase name="a"/>' >>r.xml)"}});
  EXPECT_EQ(score_of(result, "score"), 1);
  EXPECT_EQ(score_of(result, "a"), 4);
  EXPECT_EQ(score_of(result, "b"), 0);
}

TEST(Command, AHandoutRunsThePublicOnesAndHoldsNothingOfTheHidden) {
  const std::string secret = "echo the hidden script that nobody may see, 271828; exit 1";
  const Lab lab(in_c + unity_check +
                    command("touch", "touch sign.c && chmod +x sign.c && test -x sign.c") +
                    command("private", "sh more.sh || grep -q 'n < 0' sign.c",
                            "hidden = true\nfiles.'more.sh' = { file = 'more.sh' }"),
                {{"reference/sign.c", sign}, {"tests/t.c", sign_tests}, {"more.sh", secret}});
  lab.submit({{"sign.c", half_sign}});
  const ShellResult report = lab.run("gradekit check student --assignment lab --audience student");
  EXPECT_FALSE(contains(report.out, "271828") || contains(report.out, "more.sh")) << report.out;
  ASSERT_EQ(lab.run("gradekit handout lab --out out").err, "");
  EXPECT_EQ(lab.run("grep -rlE '271828|more.sh' out/.gradekit/assignment").out, "");

  // As a student runs it, who is not root.
  const ShellResult run = lab.run(fmt::format(
      "cp student/* out && mkdir cache && chmod -R a+rwX . && GRADEKIT_CACHE_DIR=$PWD/cache {} "
      "out/check --format json",
      geteuid() == 0 ? "setpriv --reuid 65534 --regid 65534 --clear-groups" : ""));
  ASSERT_EQ(run.code, 1) << run.err;
  EXPECT_EQ(Json::parse(run.out).at("score"), 7) << run.out;

  EXPECT_EQ(lab.run("cd out && ./check --pack >/dev/null && unzip -Z1 *.zip").out, "sign.c\n");

  write_file(lab.path() / "lab/tests/copy.sh", secret);
  EXPECT_TRUE(contains(lab.run("gradekit handout lab --out again").err, "would give away more.sh"));
  EXPECT_FALSE(fs::exists(lab.path() / "again"));
}

TEST(Command, AHandoutMayHoldTheRunnerOfAHiddenCheckButNotItsCases) {
  const auto handout_with = [](const std::string& hidden_line) {
    const std::string files = "files.tests = { file = 'tests' }\n";
    return Lab(command("open", "sh tests/open.sh", files) +
                   command("private", hidden_line, files + "hidden = true"),
               {{"reference/a.c", "int a;"},
                {"tests/open.sh", "sh tests/run.sh 1"},
                {"tests/run.sh", "test -f a.c"},
                {"tests/more/1.in", "271828"}})
        .run("gradekit handout lab --out out");
  };
  EXPECT_TRUE(
      contains(handout_with("cd tests; cd ..; sh tests/run.sh 2").out, "shares with public"));
  EXPECT_TRUE(contains(handout_with("sh tests/run.sh tests/more").err, "away tests/more/1.in,"));
}

TEST(Command, MistakesInTheKeysAreNamed) {
  const std::pair<const char*, const char*> mistakes[] = {
      {"results = 'xml'", R"('results' must be "tap")"},
      {"results = { passed = 'x*' }", "matches even where nothing is printed"},
      {"results = 'tap'", "with the reference, the command of 'c' reports no test"},
      {"score = 'Total'", "'score' needs a group"},
      {"partial = true", "only by 'results' or 'score'"},
      {"needs = 'no-such-tool'", "needs no-such-tool"},
      {"files.all = { file = '.' }", "holds the assignment or its reference"},
      {"files.'a.c' = { file = 'reference/a.c' }", "is the solution's a.c"}};
  for (const auto& [keys, cause] : mistakes) {
    const Lab lab(command("c", "true", keys), {{"reference/a.c", "int a;"}});
    const ShellResult run = lab.run("gradekit check lab/reference --assignment lab");
    EXPECT_EQ(run.code, 2) << keys;
    EXPECT_TRUE(contains(run.err + run.out, cause)) << run.err;
  }
}

}  // namespace
}  // namespace gradekit
