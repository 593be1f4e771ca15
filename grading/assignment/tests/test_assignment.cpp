#include <gtest/gtest.h>

#include "grading/assignment/rules.hpp"
#include "harness/checks/io/io_kind.hpp"
#include "harness/checks/unit/unit_kind.hpp"
#include "harness/tests/support/shell.hpp"
#include "harness/util/error.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

const std::string heading = "format = 1\nname = 'sum'\nreference = 'reference'\n";
const std::string one_check = "[[check]]\nid = 'a'\npoints = 1\nrun = [{output = '1'}]\n";

class Loading : public testing::Test {
protected:
  Loading() { write("reference/sum.cpp", "int sum(int a, int b) {\n  return a + b;\n}\n"); }

  void write(const std::string& name, const std::string& bytes) const {
    write_file(m_folder.path() / name, bytes);
  }

  Assignment load(const std::string& rest) const {
    write("assignment.toml", heading + rest);
    return load_assignment(m_folder.path());
  }

  // The first line of the error.
  std::string refusal(const std::string& rest) const {
    try {
      load(rest);
    } catch (const Error& error) {
      const std::string line = split_lines(error.what()).front();
      return replace_all(replace_all(line, m_folder.path().string() + '/', ""),
                         m_folder.path().string(), ".");
    }
    return "accepted";
  }

private:
  TempFolder m_folder;
};

TEST_F(Loading, RefusesEachSlipWithFileLineAndCause) {
  const std::string check = "[[check]]\nid = 'b'\npoints = 1\n";
  const std::pair<std::string, std::string> slips[] = {
      {"titel = 'x'\n" + one_check, "4: unknown key 'titel'; did you mean 'title'?"},
      {"stub = 'nowhere'\n", "4: there is no folder nowhere"},
      {"stub = '.'\n", "4: students get the stub, so it cannot hold this file or the reference"},
      {"", "1: the assignment has no [[check]]"},
      {"[submission]\nfiles = ['Sum.cpp']\n", "5: the reference has no file Sum.cpp"},
      {"[build]\ncompiler = 'g++ -O2'\n",
       "5: 'compiler' must be a program's name, such as \"clang++\", or its full path; its options "
       "go in 'flags'"},
      {"[build]\nflags = '-std=c++17'\n", "5: set the language standard with the key 'standard'"},
      {"[build]\nflags = '-fsanitize=address'\n",
       "5: leave out -fsanitize=address: gradekit instruments the code itself, as the key "
       "'sanitizers' says"},
      {"[limits]\nmemory_mb = 0\n", "5: 'memory_mb' must be above 0 and at most 1000000"},
      {"[judge]\nsources = 'checks/*.cpp'\n", "5: no source file matches 'checks/*.cpp'"},
      {one_check + one_check, "9: the id 'a' is already used at assignment.toml:5"},
      {"[[check]]\nid = 'a'\npoints = -1\n", "6: 'points' must be from 0 to 1000000"},
      {one_check + "depends_on = 'a'\n",
       "8: a check can depend only on those above it, and 'a' is not"},
      {one_check + "hidden = true\n" + check + "depends_on = 'a'\n",
       "12: a public check cannot depend on 'a', which is hidden and so is in no handout"},
      {check + "tests = '*'\n", "7: no [[suite]] or [[googletest]] says which files hold tests"},
      {check + "run = [{input = '1'}]\n",
       "7: this run expects nothing: give it output, errors, writes or an exit_code"},
      {check + "run = [{output = 'a(', compare = 'pattern'}]\n",
       "7: this is not a pattern: missing ): a("},
      {check + "run = [{writes = {'../x' = ''}}]\n",
       "7: this must be a plain path within the program's working folder"},
      {check + "run = [{output = {file = 'x.out'}}]\n",
       "7: there is no file x.out; 'gradekit record .' writes it from the reference"},
  };
  for (const auto& [text, expected] : slips) {
    EXPECT_EQ(refusal(text), "assignment.toml:" + expected);
  }
}

TEST_F(Loading, ReadsRunsAsWindowsSavesThem) {
  write("runs/a.in",
        "\xEF\xBB\xBF"
        "1 2\r\n");
  write("runs/a.out", std::string("\xFF\xFE"
                                  "3\0\r\0\n\0",
                                  8));
  write("runs/b.args", "-n 'two words' \"\" a\\ b\r\n");
  write("runs/b.out", "");
  write("runs/b.code", "nonzero\r\n");
  const std::string check = "[[check]]\nid = 'a'\npoints = 1\nruns = 'runs'\nargs = ['-q']\n";
  const std::vector<IoRun> runs = load(check).kind<IoKind>().checks().at("a").runs;
  ASSERT_EQ(runs.size(), 2U);
  EXPECT_EQ(runs[0].invocation.input, "1 2\n");
  EXPECT_EQ(runs[0].invocation.args, std::vector<std::string>{"-q"});
  EXPECT_EQ(runs[0].output, "3\n");
  EXPECT_EQ(runs[1].invocation.args, (std::vector<std::string>{"-n", "two words", "", "a b"}));
  EXPECT_EQ(runs[1].exit_code, IoRun::nonzero_code);

  write("runs/c.out", "");
  EXPECT_EQ(refusal(check), "assignment.toml:7: runs/c.out has no runs/c.in or runs/c.args");
}

TEST_F(Loading, DigestFollowsOutcomesAndNotPoints) {
  const std::string digest = load(one_check).digest;
  EXPECT_EQ(load(replace_all(one_check, "points = 1", "points = 2\nhint = 'h'")).digest, digest);
  EXPECT_NE(load(replace_all(one_check, "'1'", "'2'")).digest, digest);
  EXPECT_NE(load("seed = 2\n" + one_check).digest, digest);
  write("reference/more.hpp", "");
  EXPECT_NE(load(one_check).digest, digest);
}

TEST_F(Loading, TestsNeverTakeTheInstructorsCopyOfAStudentsFile) {
  write("reference/sum.hpp", "int sum(int, int);\n");
  write("tests/sum.hpp", "// a stale copy\n");
  write("tests/helper.hpp", "#include \"../reference/sum.hpp\"\n");
  write("tests/t.cpp", "#include <gtest/gtest.h>\n#include \"sum.hpp\"\n#include \"helper.hpp\"\n");
  const TestFile file = load("[[googletest]]\nfiles = 'tests/t.cpp'\n" + one_check)
                            .kind<UnitTestKind>()
                            .files()
                            .at(0);
  EXPECT_EQ(file.files.size(), 2U);
  const TestSuite suite = make_suite(file, {{"src/sum.hpp", ""}}, {});
  EXPECT_EQ(suite.files.at("gradekit-tests/tests/helper.hpp"), "#include \"../../src/sum.hpp\"\n");
}

TEST(Manual, HasEveryLimit) {
  const std::string page = read_file(source_folder() / "docs/assignment-toml.md");
  const Limits limits;
  visit_limits(limits, [&](std::string_view key, auto value) {
    EXPECT_TRUE(contains(page, fmt::format("| `{}` | {} |", key, value))) << key;
  });
}

}  // namespace
}  // namespace gradekit
