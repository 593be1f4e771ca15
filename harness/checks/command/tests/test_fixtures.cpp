// The working folder of a `run`, which is laid out as a command's is.

#include <gtest/gtest.h>

#include "harness/tests/support/lab.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

const std::string launcher = R"(#include <stdlib.h>
int main(int argc, char** argv) { return argc < 2 || system(argv[1]) != 0; }
)";

const std::string rules = "[build]\nstandard = 'gnu17'\n[limits]\nprocesses = 8\n";

TEST(Fixtures, FoldersModesAndSetUpReachARunAndAHandout) {
  const Lab lab(rules + R"([[check]]
id = "all"
points = 4
partial = true
files.shelf = { file = "shelf" }
setup = "mkdir made"
run = [
  { args = ["ls shelf shelf/empty"], compare = "words", output = "shelf: a.txt empty in shelf/empty:" },
  { args = ["shelf/in/greet.sh && test ! -x shelf/a.txt"], output = "hello" },
  { args = ["./greet.sh"], files."greet.sh" = { file = "shelf/in/greet.sh" }, output = "hello" },
  { args = ["stat -c %a made"], setup = "chmod 750 made", output = "750" },
]
)",
                {{"reference/main.c", launcher},
                 {"shelf/a.txt", "#!/bin/sh\n"},
                 {"shelf/in/greet.sh", "#!/bin/sh\necho hello\n"}});
  make_executable(lab.path() / "lab/shelf/in/greet.sh");
  make_folders(lab.path() / "lab/shelf/empty");
  EXPECT_EQ(lab.check({{"main.c", launcher}}).at("score"), 4);
  const ShellResult run =
      lab.run("gradekit handout lab --out out && cp student/* out && out/check");
  EXPECT_EQ(run.code, 0) << run.out << run.err;
}

TEST(Fixtures, ASetUpThatFailsIsTheAssignmentsFault) {
  const Lab lab(rules +
                    "[[check]]\nid = 'a'\npoints = 1\n"
                    "run = [{ args = 'true', setup = 'cat absent', output = '' }]\n",
                {{"reference/main.c", launcher}});
  const nlohmann::json result = lab.check({{"main.c", launcher}});
  EXPECT_EQ(result.at("status"), "grader_error");
  EXPECT_TRUE(contains(result.dump(), "a run's 'setup' failed: cat: absent"));
}

}  // namespace
}  // namespace gradekit
