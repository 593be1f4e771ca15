#include <gtest/gtest.h>

#include "harness/tests/support/lab.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

// A change to `spare` gives the same code, and one to the array's size does not build.
const FileSet reference = {{"reference/main.cpp", R"(#include <cstdio>
int main(int count, char**) {
  const int spare[1] = {7};
  return std::puts(count > 1 ? "some" : "none") == EOF;
}
)"}};

TEST(Mutants, SurvivorsAreListedAndChangeNoExitCode) {
  const Lab lab("[[check]]\nid = 'a'\npoints = 1\nrun = [{ output = 'none' }]\n", reference);
  const ShellResult all = lab.run("gradekit validate lab --seeds 1 --mutants 50");
  EXPECT_EQ(all.code, 0);
  EXPECT_TRUE(all.out.ends_with(R"(
5 mutants, all that there are: 3 caught.
These changes to the reference keep full marks:

main.cpp:4
- return std::puts(count > 1 ? "some" : "none") == EOF;
+ return std::puts(count < 1 ? "some" : "none") == EOF;

main.cpp:4
- return std::puts(count > 1 ? "some" : "none") == EOF;
+ return std::puts(count > 2 ? "some" : "none") == EOF;

A survivor may be harmless: it may change nothing that the assignment asks for.
For one that does, add a check.
)")) << all.out;

  const std::string four = "gradekit validate lab --seeds 1 --mutants 4 --format json --jobs ";
  const auto mutants = nlohmann::json::parse(lab.run(four + "1").out)["mutants"];
  EXPECT_EQ(mutants, nlohmann::json::parse(lab.run(four + "3").out)["mutants"]);
  EXPECT_EQ(mutants["total"], 4);
  EXPECT_EQ(mutants["caught"], 4 - mutants["survivors"].size());
  EXPECT_EQ(mutants["survivors"].at(0)["file"], "main.cpp");
  EXPECT_EQ(mutants["survivors"].at(0)["line"], 4);
}

TEST(Mutants, AreNotTriedWhileTheReferenceFails) {
  const Lab lab("[[check]]\nid = 'a'\npoints = 1\nrun = [{ output = 'some' }]\n", reference);
  const ShellResult result = lab.run("gradekit validate lab --seeds 1 --mutants 5");
  EXPECT_EQ(result.code, 1);
  EXPECT_TRUE(
      contains(result.err, "No mutants were tried, as the reference itself fails 1 check."));
}

}  // namespace
}  // namespace gradekit
