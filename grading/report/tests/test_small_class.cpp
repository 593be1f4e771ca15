// The real commands, on a small class that nobody foresaw.

#include <gtest/gtest.h>

#include "harness/tests/support/shell.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

class SmallClass : public testing::Test {
protected:
  SmallClass() {
    write_file(m_folder.path() / "lab/assignment.toml", R"(format = 1
name = "lab"
reference = "reference"

[[check]]
id = "sum.small"
points = 1
run = [{ input = "1 2\n", output = "Sum: 3\n" }]

[[check]]
id = "sum.zero"
points = 1
run = [{ input = "0 0\n", output = "Sum: 0\n" }]
)");
    write("lab/reference", "Sum: %d", "a + b");
  }

  void write(const std::string& folder, const std::string& format, const std::string& sum) const {
    write_file(m_folder.path() / folder / "main.cpp",
               "#include <cstdio>\nint main() {\n  int a = 0, b = 0;\n"
               "  if (std::scanf(\"%d %d\", &a, &b) == 2) std::printf(\"" +
                   format + "\\n\", " + sum + ");\n}\n");
  }

  ShellResult run(const std::string& command) const { return shell(command, m_folder.path()); }

  TempFolder m_folder;
};

TEST_F(SmallClass, IsGroupedByItsAnswers) {
  write("class/ann", "Sum: %d", "a * b");
  write("class/bob", "Sum: %d", "a * b");
  write("class/cyd", "Sum:%d", "a + b");
  ASSERT_EQ(run("gradekit grade lab class --out out --allow-unconfined").code, 0);
  const std::string page = read_file(m_folder.path() / "out/index.html");
  EXPECT_TRUE(contains(
      page, ">2</span> sum.small: &quot;Sum: 2&quot; where &quot;Sum: 3&quot; was expected."));
  EXPECT_TRUE(
      contains(page, ">1</span> sum.small: differs from the expected output only in white"));
  EXPECT_TRUE(contains(read_file(m_folder.path() / "out/pages/ann.html"), "a * b);"));
}

TEST_F(SmallClass, OneStudentIsToldWhatChangedSinceTheLastRun) {
  const std::string check = "gradekit check work --assignment lab";
  write("work", "Sum: %d", "a * b");
  EXPECT_FALSE(contains(run(check).out, "since the last run"));
  write("work", "Sum: %d", "3");
  EXPECT_TRUE(contains(run(check).out,
                       "Mended since the last run: sum.small.\n"
                       "Newly broken since the last run: sum.zero.\n"));
  EXPECT_FALSE(contains(run(check).out, "since the last run"));
}

TEST_F(SmallClass, AnotherCompilerMendsNothing) {
  const std::string check = "gradekit check work --assignment lab --compiler ";
  write("work", "Sum: %d", "a + b + (__VERSION__[0] > '9')");
  EXPECT_EQ(run(check + "clang++").code, 1);
  const ShellResult other = run(check + "g++");
  EXPECT_EQ(other.code, 0);
  EXPECT_FALSE(contains(other.out, "since the last run"));
}

}  // namespace
}  // namespace gradekit
