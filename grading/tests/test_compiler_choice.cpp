// Which compiler grades, and what happens where the tools are not the instructor's.

#include <gmock/gmock.h>

#include "harness/tests/support/lab.hpp"

namespace gradekit {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

const std::string answer = "int main(void) { return 7; }\n";
const std::string runs = "[[check]]\nid = 'runs'\npoints = 6\nrun = [{ exit_code = 7 }]\n";

std::string build_with(const std::string& keys) {
  return "[build]\nstandard = 'c23'\nsanitizers = 'none'\n" + keys + '\n' + runs;
}

std::string compiler_in(const std::string& result) {
  return nlohmann::json::parse(result).at("compiler");
}

TEST(CompilerChoice, IsTheAssignmentsUnlessTheUserNamesAnother) {
  const Lab lab(build_with("compiler = 'clang'"), {{"reference/main.c", answer}});
  const std::string check = "CXX=g++ gradekit check lab/reference --assignment lab --format json";
  EXPECT_THAT(compiler_in(lab.run(check).out), StartsWith("clang++ "));
  EXPECT_THAT(compiler_in(lab.run(check + " --compiler g++").out), StartsWith("g++ "));

  ASSERT_EQ(lab.run("gradekit handout lab --out handout && cp lab/reference/* handout").code, 0);
  EXPECT_THAT(compiler_in(lab.run("handout/check --format json").out), StartsWith("clang++ "));
  EXPECT_THAT(read_file(lab.path() / "handout/CHECKING.md"), HasSubstr("apt install clang`"));
}

TEST(CompilerChoice, OfTheAssignmentIsNeverSilentlyReplaced) {
  const Lab lab(build_with("compiler = 'g++-0'"), {{"reference/main.c", answer}});
  const ShellResult result = lab.run("gradekit check lab/reference --assignment lab");
  EXPECT_EQ(result.code, 2);
  EXPECT_THAT(result.err, HasSubstr("cannot find the compiler 'g++-0', which the assignment names; "
                                    "install it, or choose another with --compiler"));
}

TEST(CompilerChoice, IsRememberedByAResultsFolderAndItsShards) {
  const Lab lab(build_with("compiler = 'g++'"), {{"reference/main.c", answer}});
  write_file(lab.path() / "class/invented/main.c", answer);
  const auto regrade = [&](const std::string& options) {
    EXPECT_EQ(lab.run("gradekit grade lab class --out results " + options).code, 0);
    return compiler_in(read_file(lab.path() / "results/results/invented.json"));
  };
  ASSERT_EQ(lab.run("for i in 1 2; do gradekit grade lab class --out $i --shard $i/2 "
                    "--compiler clang++; done && gradekit merge 1 2 --out results")
                .code,
            0);
  EXPECT_THAT(regrade(""), StartsWith("clang++ "));
  EXPECT_THAT(regrade(""), StartsWith("clang++ "));
  EXPECT_THAT(regrade("--compiler none"), StartsWith("g++ "));
  EXPECT_THAT(regrade(""), StartsWith("g++ "));
}

TEST(CompilerChoice, DoesNotChangeHowAStandardIsNamed) {
  const std::string program = "int main() { return 7uz; }\n";
  const Lab lab("[build]\nstandard = 'c++23'\nsanitizers = 'none'\n" + runs,
                {{"reference/main.cpp", program}});
  for (const char* compiler : {"--compiler g++", "--compiler clang++"}) {
    EXPECT_EQ(lab.check({{"main.cpp", program}}, compiler).at("score"), 6) << compiler;
  }
}

TEST(Gradescope, IsSetUpOnlyWhereTheReferenceEarnsFullMarks) {
  const Lab lab(build_with("") + "[[check]]\nid = 'layout'\npoints = 4\nclang_format = 'style'\n",
                {{"reference/main.c", answer}, {"style", "BasedOnStyle: Google\n"}});
  ASSERT_EQ(lab.run("gradekit handout lab --for gradescope --out upload.zip").code, 0);
  // A changed setting stands for a tool of another version. No package is installed.
  const auto set_up = [&](const std::string& setting) {
    const int code = lab.run(
                            "rm -rf image && mkdir image && cd image && "
                            "unzip -q ../upload.zip -d source && "
                            "cd source/assignment/gradekit-files && rm -r packages && echo " +
                            quote(setting) + " >>code/layout.yaml && bash ../../setup.sh")
                         .code;
    EXPECT_EQ(lab.run("grep -rlF 'return 7; }' image; LC_ALL=C ls image/source").out,
              "NOTICE\nassignment\nbin\nrun_autograder\nsetup.sh\nstub\n");
    return code;
  };
  const auto result = [&] {
    return lab
        .run(
            "cp -R lab/reference image/submission && bash image/source/run_autograder; "
            "jq -c '[.score, .extra_data.status]' image/results/results.json")
        .out;
  };
  EXPECT_EQ(set_up(""), 0);
  EXPECT_EQ(result(), "[10,\"graded\"]\n");
  EXPECT_NE(set_up("AllowShortFunctionsOnASingleLine: None"), 0);
  EXPECT_NE(set_up("KeyOfANewerRelease: true"), 0);
  EXPECT_EQ(result(), "[0,\"grader_error\"]\n");
}

}  // namespace
}  // namespace gradekit
