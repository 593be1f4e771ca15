#include <gtest/gtest.h>

#include "harness/tests/support/shell.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

// A submission that does not compile gives a whole result quickly.
class CheckReports : public testing::Test {
protected:
  CheckReports() { write_file(m_folder.path() / "work/Stack.hpp", "#error unfinished\n"); }

  ShellResult run(const std::string& command) const { return shell(command, m_folder.path()); }

  TempFolder m_folder;
  const std::string m_check =
      "gradekit check work --assignment " + quote(source_folder() / "harness/tests/data/stack");
};

TEST_F(CheckReports, OneRunWritesSeveralFormats) {
  const ShellResult check = run("GITHUB_STEP_SUMMARY=summary " + m_check +
                                " --format junit --output out/r.xml --format github"
                                " --format json --output r.json");
  EXPECT_EQ(check.code, 1) << check.err;
  EXPECT_TRUE(contains(check.out, "::error file=work/Stack.hpp,line=1,")) << check.out;
  EXPECT_EQ(run("xmllint --xpath 'count(//error)' out/r.xml; jq -r .status r.json").out,
            "1\nbuild_failed\n");
  EXPECT_TRUE(contains(read_file(m_folder.path() / "summary"), "#error unfinished"));
}

TEST_F(CheckReports, ColourNeedsATerminalAndNoNoColor) {
  const std::string on_terminal = "TERM=xterm script -qc " + quote(m_check) + " /dev/null";
  EXPECT_TRUE(contains(run("NO_COLOR= " + on_terminal).out, "\x1b[1;31m"));
  for (const std::string& command : {"NO_COLOR=1 " + on_terminal, "TERM=xterm " + m_check}) {
    const std::string out = run(command).out;
    EXPECT_TRUE(contains(out, "unfinished") && !contains(out, "\x1b")) << out;
  }
}

TEST_F(CheckReports, APlatformGetsItsFileAfterAnErrorThatIsToldOnce) {
  const ShellResult check =
      run("gradekit check work --assignment none --format gradescope --output r");
  EXPECT_EQ(check.code, 2);
  EXPECT_TRUE(check.err.starts_with("gradekit: "));
  EXPECT_FALSE(contains(check.err, "\ngradekit: "));
  EXPECT_EQ(run("jq -r .extra_data.status r").out, "grader_error\n");
}

}  // namespace
}  // namespace gradekit
