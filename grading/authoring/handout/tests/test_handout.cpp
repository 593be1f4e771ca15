// The handout's own parts, on an assignment so small that it needs no judge.

#include <gtest/gtest.h>

#include "harness/tests/support/shell.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

constexpr const char* solution = R"(#include <cstdio>
#include "course/step.hpp"
int main() {
  int n = 0;
  return std::scanf("%d", &n) == 1 && std::printf("%d\n", n + step) > 0 ? 0 : 1;
}
)";

constexpr const char* rubric = R"(format = 1
name = "next"
reference = "reference"
stub = "stub"
[submission]
files = ["main.cpp"]
[[check]]
id = "small"
points = 3
[[check.run]]
input = "1"
output = "2\n"
[[check]]
id = "large"
points = 2
hidden = true
[[check.run]]
input = "918273645"
output = "918273646\n"
)";

class Handout : public testing::Test {
protected:
  void SetUp() override {
    write_folder(path("next"), {{"assignment.toml", rubric},
                                {"reference/main.cpp", solution},
                                {"stub/main.cpp", "int main() {}\n"},
                                {"stub/main.cpp~", solution},
                                {"stub/.gitignore", "bin/"},
                                {"stub/course/step.hpp", "constexpr int step = 1;\n"}});
    succeed("gradekit handout next --out 'my work'");
  }

  fs::path path(const std::string& name) const { return m_folder.path() / name; }
  ShellResult run(const std::string& command) const { return shell(command, m_folder.path()); }
  ShellResult in_handout(const std::string& command) const {
    return shell(command, path("my work"));
  }
  std::string succeed(const std::string& command) const {
    const ShellResult result = run(command);
    EXPECT_EQ(result.code, 0) << command << '\n' << result.out << result.err;
    return result.out;
  }

private:
  TempFolder m_folder;
};

TEST_F(Handout, IsWholeInARepositoryAndHoldsNoSecret) {
  EXPECT_EQ(succeed("cd 'my work' && git init -q && git ls-files -o --exclude-standard | "
                    "grep -v /assignment/"),
            ".devcontainer/Dockerfile\n.devcontainer/devcontainer.json\n"
            ".gitattributes\n.github/workflows/check.yml\n.gitignore\n.gitlab-ci.yml\n"
            ".gradekit/NOTICE\n.gradekit/bin/gradekit\n.gradekit/manifest\nCHECKING.md\nREADME.md\n"
            "check\ncourse/step.hpp\nmain.cpp\n");
  EXPECT_EQ(run("grep -rlE '91827364|n \\+ step|@[A-Z]+@' --exclude=gradekit 'my work'").out, "");
  EXPECT_TRUE(read_file(path("my work/README.md")).ends_with("|---|---|\n| small | 3 |\n"));
}

TEST_F(Handout, SurvivesLostExecutableBitsAndWorksFromAnywhere) {
  write_file(path("my work/main.cpp"), solution);
  succeed("find 'my work' -type f -exec chmod a-x {} +");
  EXPECT_EQ(succeed("sh 'my work/check' --format json | jq -c '[.score, .withheld_points]'"),
            "[3,2]\n");
  EXPECT_EQ(in_handout("cd course && ../check").code, 0);
  EXPECT_EQ(run("'my work/check' next/stub").code, 1);
}

TEST_F(Handout, SaysInOneLineWhatToDoOnAnotherSystem) {
  write_file(path("mac/uname"), "#!/bin/sh\necho Darwin\n");
  make_executable(path("mac/uname"));
  const ShellResult result = run("PATH=$PWD/mac:$PATH 'my work/check'");
  EXPECT_EQ(result.code, 2);
  EXPECT_TRUE(result.err.starts_with("check: this needs Linux on ")) << result.err;
  EXPECT_EQ(split_lines(result.err).size(), 1U);
}

TEST_F(Handout, PacksOnlyWhatIsGradedAndOnlyIfItBuilds) {
  write_folder(path("my work"), {{"main.cpp", solution},
                                 {"util/own.hpp", ""},
                                 {"notes.txt", "private"},
                                 {"course/step.hpp", "constexpr int step = 7;\n"}});
  const ShellResult packed = in_handout("./check --pack");
  EXPECT_EQ(packed.code, 0) << packed.err;
  EXPECT_TRUE(contains(packed.out, "The edit is ignored")) << packed.out;
  EXPECT_EQ(in_handout("unzip -Z1 next-submission.zip").out, "main.cpp\nutil/own.hpp\n");

  write_file(path("my work/main.cpp"), "int main() { oops }\n");
  const ShellResult broken = in_handout("./check --pack");
  EXPECT_EQ(broken.code, 1);
  EXPECT_TRUE(contains(broken.out, "main.cpp:1")) << broken.out;
  EXPECT_TRUE(contains(broken.out, "next-submission.zip is still the earlier one.")) << broken.out;
  EXPECT_EQ(in_handout("unzip -p next-submission.zip main.cpp").out, solution);
  EXPECT_EQ(in_handout("./check --pack --watch").code, 2);
}

TEST_F(Handout, WatchChecksAgainAfterASave) {
  // Each read waits for the run before it to finish.
  const ShellResult result = in_handout(R"(mkfifo ../log
    timeout 600 ./check --watch --format json >../results 2>../log &
    exec 3<../log
    finished() { while read -r line <&3; do case $line in Watching*) return;; esac; done; }
    finished; cp ../next/reference/main.cpp .; finished
    kill $!; jq .score ../results)");
  EXPECT_EQ(result.out, "0\n3\n") << result.err;
}

TEST_F(Handout, IsUpdatedWithoutLosingAnyonesWork) {
  write_file(path("next/stub/extra.txt"), "");
  succeed("gradekit handout next --out 'my work' && rm next/stub/extra.txt");
  write_file(path("my work/mine.txt"), "");
  succeed("gradekit handout next --out 'my work'");
  EXPECT_FALSE(fs::exists(path("my work/extra.txt")));
  EXPECT_TRUE(fs::exists(path("my work/mine.txt")));

  write_file(path("my work/main.cpp"), solution);
  EXPECT_EQ(run("gradekit handout next --out 'my work'").err,
            "gradekit: in my work, main.cpp changed since the handout was written, and would be "
            "lost: make the change in the stub, or choose an empty folder\n");
  EXPECT_EQ(read_file(path("my work/main.cpp")), solution);
  for (const std::string out : {"next", "next/stub/out", "'my work' --for gradescope"}) {
    EXPECT_EQ(run("gradekit handout next --out " + out).code, 2) << out;
  }
}

TEST_F(Handout, ForGradescopeGradesHiddenChecksAndAlwaysLeavesResults) {
  succeed(R"(gradekit handout next --for gradescope --out upload && mkdir -p autograder/submission
    cd autograder && unzip -q ../upload/autograder.zip -d source && cp source/run_autograder .
    bash source/setup.sh)");
  const auto results = [&](const std::string& change) {
    return succeed("cd autograder && " + change +
                   " && ./run_autograder; jq -c '[.score, .extra_data.status]' results/*.json");
  };
  EXPECT_EQ(results("true"), "[0,\"refused\"]\n");
  EXPECT_EQ(results("cp ../next/reference/main.cpp submission"), "[5,\"graded\"]\n");
  EXPECT_FALSE(contains(read_file(path("autograder/results/results.json")), "91827364"));
  EXPECT_EQ(results("echo = >source/assignment/assignment.toml"), "[0,\"grader_error\"]\n");
  EXPECT_EQ(results("rm source/bin/gradekit"), "[0,\"grader_error\"]\n");
}

}  // namespace
}  // namespace gradekit
