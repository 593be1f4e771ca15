#include <gtest/gtest.h>

#include "grading/tests/labelled_class.hpp"
#include "harness/tests/support/lab.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

class Calls : public testing::Test {
protected:
  void submit(const std::string& from, const std::string& to) const {
    FileSet files = read_folder(stack_assignment() / "reference");
    ASSERT_TRUE(from.empty() || contains(files.at("Stack.cpp"), from));
    if (!from.empty()) {
      files["Stack.cpp"] = replace_all(files.at("Stack.cpp"), from, to);
    }
    write_folder(m_folder.path(), files);
  }

  ShellResult run(const std::string& command) const { return shell(command, m_folder.path()); }

  ShellResult check(const std::string& options) const {
    return run("gradekit check --format json --assignment " + quote(stack_assignment()) + options);
  }

  TempFolder m_folder;
};

TEST_F(Calls, ShowTheEarlierOnesThatAFailureNeeds) {
  submit("int total = 0;", "static int total = 0;");
  const ShellResult first = check(" --only sum.any --reproduce again");
  const auto failure = check_in(nlohmann::json::parse(first.out), "sum.any");
  EXPECT_TRUE(contains(failure.value("message", ""), "passes when it is run alone")) << failure;
  EXPECT_TRUE(failure.value("call", "").starts_with("{  // Earlier in the same run\n")) << failure;
  EXPECT_EQ(run("again/run.sh").code, 1);

  write_file(m_folder.path() / "again/pasted.cpp",
             "#include \"../Stack.hpp\"\nint main() {\n" + failure.value("call", "") + "\n}\n");
  EXPECT_EQ(run("g++ -fsyntax-only -Iagain/given again/pasted.cpp").err, "");

  submit("", "");
  EXPECT_EQ(run("again/run.sh").code, 0);
  // The folder lies among the student's files, and is not taken for theirs.
  EXPECT_EQ(
      nlohmann::json::parse(check(" --only sum.any").out).value("notes", nlohmann::json()).size(),
      0U);
}

TEST_F(Calls, OfAHiddenCheckAreNeverWritten) {
  submit("int total = 0;", "int total = 1;");
  EXPECT_EQ(check(" --only sum.secret --reproduce again").code, 2);
  EXPECT_FALSE(fs::exists(m_folder.path() / "again"));
}

constexpr const char* runs = R"(
[submission]
files = ["main.cpp"]
[[check]]
id = "plain"
points = 1
run = [{ args = ["a b"], input = "4\n", output = "number: HALF 2.001\n", tolerance = 0.01, ignore_case = true }]
[[check]]
id = "echoed"
points = 1
echo = true
run = [{ input = "4\n", output = "Number: 4\nHalf 2.0\n" }]
[[check]]
id = "pattern"
points = 1
run = [{ input = "4\n", output = '(?s).*Half 2\.\d', compare = "pattern" }]
)";

FileSet halver(const std::string& half, const std::string& folder = "") {
  return {{folder + "main.cpp",
           "#include <cstdio>\nint main() {\n  int n = 0;\n  std::printf(\"Number: \");\n"
           "  std::scanf(\"%d\", &n);\n  std::printf(\"Half %.1f\\n\", " +
               half + ");\n}\n"}};
}

TEST(Runs, FailUntilTheyAreRight) {
  const Lab lab(runs, halver("n / 2.0", "reference/"));
  for (const std::string id : {"plain", "echoed", "pattern"}) {
    lab.check(halver("n * 2.0"), "--only " + id + " --reproduce again");
    lab.submit(halver("n * 3.0"));
    EXPECT_EQ(lab.run("again/run.sh").code, 1) << id;
    lab.submit(halver("n * 0.5"));
    const ShellResult mended = lab.run("again/run.sh");
    EXPECT_EQ(mended.code, 0) << id << mended.err;
  }
}

TEST(Runs, OfCThatLacksADeclarationCompileWithANewCompilerToo) {
  if (shell("command -v clang++-19", "/").code != 0) {
    GTEST_SKIP() << "clang++-19 is not installed";
  }
  const auto printing = [](const std::string& text, const std::string& folder) {
    return FileSet{{folder + "main.c", "int main(void) { puts(\"" + text + "\"); }\n"}};
  };
  const Lab lab(
      "build = { standard = 'c11', sanitizers = 'none' }\n"
      "check = [{ id = 'ok', points = 1, run = [{ output = 'ok' }] }]\n",
      printing("ok", "reference/"));
  lab.check(printing("no", ""), "--compiler clang++-19 --reproduce again");
  lab.submit(printing("ok", ""));
  const ShellResult mended = lab.run("again/run.sh");
  EXPECT_EQ(mended.code, 0) << mended.err;
}

TEST(Runs, ShowADeadFrameInAProjectWithAnIncludeFolder) {
  const auto project = [](const std::string& storage, const std::string& folder) {
    return FileSet{
        {folder + "include/six/six.h", "const int* six(void);\n"},
        {folder + "src/six.c", "const int* six(void) { " + storage +
                                   " int n = 6; const int* volatile p = &n; return p; }\n"},
        {folder + "src/main.c",
         "#include <stdio.h>\n#include <six/six.h>\nint main(void) { printf(\"%d\", *six()); }\n"}};
  };
  const Lab lab(
      "build.standard = 'c11'\ncheck = [{ id = 'six', points = 1, run = [{ output = '6' }] },\n"
      "  { id = 'memory', points = 1, memory_errors = true }]\n",
      project("static", "reference/"));
  const auto result = lab.check(project("", ""), "--only memory --reproduce again");
  EXPECT_TRUE(contains(lab.run("again/run.sh").err, "stack-use-after-return"));
  const std::string call = check_in(result, "memory")["call"];
  EXPECT_TRUE(contains(lab.run("cd student\n" + call).err, "stack-use-after-return")) << call;
  lab.submit(project("static", ""));
  EXPECT_EQ(lab.run("again/run.sh").code, 0);
}

TEST(Suites, FailUntilTheyPass) {
  const auto twice = [](const std::string& value, const std::string& folder) {
    return FileSet{{folder + "twice.hpp", "inline int twice(int n) { return " + value + "; }\n"}};
  };
  FileSet files = twice("2 * n", "reference/");
  files["tests/small.cpp"] =
      "#include <cassert>\n#include \"twice.hpp\"\nint main() { assert(twice(3) == 6); }\n";
  const Lab lab(R"(
[submission]
files = ["twice.hpp"]
[[suite]]
framework = "main"
files = "tests/*.cpp"
[[check]]
id = "small"
points = 1
tests = "*"
)",
                files);
  lab.check(twice("n * n", ""), "--only small --reproduce again");
  const ShellResult failed = lab.run("again/run.sh");
  EXPECT_EQ(failed.code, 1);
  EXPECT_TRUE(contains(failed.err, "twice(3) == 6")) << failed.err;
  lab.submit(twice("n + n", ""));
  EXPECT_EQ(lab.run("again/run.sh").code, 0);
}

TEST(Runs, AreShownAsCommandsThatWork) {
  const Lab lab(runs, halver("n / 2.0", "reference/"));
  const auto failure = check_in(lab.check(halver("n * 2.0"), "--only plain"), "plain");
  EXPECT_EQ(lab.run("cd student\n" + failure.value("call", "")).out, "Number: Half 8.0\n");
}

TEST(Runs, NeverReplaceOtherFiles) {
  const Lab lab(runs, halver("n / 2.0", "reference/"));
  lab.submit(halver("n * 2.0"));
  const ShellResult run = lab.run("gradekit check student --assignment lab --reproduce student");
  EXPECT_EQ(run.code, 2);
  EXPECT_EQ(read_folder(lab.path() / "student"), halver("n * 2.0"));
}

TEST(Runs, HaveTheWholeOutputThatAVerboseReportCuts) {
  const auto printing = [](const std::string& digit) {
    return "int puts(const char*);\nint main() { for (int i = 0; i < 14; ++i) puts(\"" + digit +
           "\"); }\n";
  };
  std::string fives;
  for (int line = 0; line < 14; ++line) {
    fives += "5\n";
  }
  const Lab lab(
      "submission.files = 'main.c'\nbuild.standard = 'c11'\n[[check]]\nid = 'long'\npoints = 1\n"
      "[[check.run]]\noutput = '''" +
          fives + "'''\n",
      {{"reference/main.c", printing("5")}});
  lab.submit({{"main.c", printing("6")}});
  const std::string report =
      lab.run("gradekit check student --assignment lab --verbose --reproduce again").out;
  EXPECT_TRUE(contains(report, "- ...\n")) << report;
  EXPECT_EQ(read_file(lab.path() / "again/expected/output.txt"), fives);
  EXPECT_EQ(lab.run("again/run.sh").out, replace_all(fives, "5", "6"));
  EXPECT_TRUE(contains(lab.run("gradekit check --help | tr -s ' \\n' ' '").out,
                       "Long texts are still cut; --reproduce writes them whole"));
}

TEST(Runs, StopInTheStudentsFrameAtASanitizersFinding) {
  const Lab lab(runs, halver("n / 2.0", "reference/"));
  lab.submit(halver("(new double[2])[n]"));
  const ShellResult run =
      lab.run("echo 'print n' | gradekit check student --assignment lab --debug plain");
  EXPECT_TRUE(contains(run.out, "$1 = 4")) << run.out << run.err;
}

TEST(Runs, OpenInGdb) {
  const Lab lab(runs, halver("n / 2.0", "reference/"));
  lab.submit(halver("n * 2.0"));
  const ShellResult run = lab.run(
      "printf 'break 6\\ncontinue\\nprint n\\n' | "
      "gradekit check student --assignment lab --debug plain");
  EXPECT_TRUE(contains(run.out, "$1 = 4")) << run.out << run.err;
}

}  // namespace
}  // namespace gradekit
