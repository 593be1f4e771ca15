// A grade that rests on gradekit's choice among a student's files, through the real command.

#include <fmt/core.h>
#include <gtest/gtest.h>

#include "grading/tests/area_lab.hpp"

namespace gradekit {
namespace {

std::string printing(int number) {
  return fmt::format("#include <stdio.h>\nint main(void) {{ puts(\"{}\"); }}\n", number);
}

std::string answering(int number) {
  return fmt::format("int answer(void) {{ return {}; }}\n", number);
}

const std::string prints_answer =
    "#include <stdio.h>\nint answer(void);\nint main(void) { printf(\"%d\", answer()); }\n";

Lab lab_for_six(const std::string& keys = "", const std::string& check_keys = "") {
  return {"build.standard = 'c11'\n" + keys + prints_six + check_keys,
          {{"reference/main.c", printing(6)}}};
}

std::string doubt_of(const json& result) {
  return result.at("checks").at(0).value("needs_person", "");
}

TEST(OtherVersions, ThatDoBetterLeaveTheScoreAndAskForAPerson) {
  const Lab lab = lab_for_six();
  const json result = lab.check({{"main.c", printing(0)}, {"lab3.c", printing(6)}});
  EXPECT_TRUE(scores(result, 0));
  EXPECT_EQ(doubt_of(result),
            "With lab3.c in place of main.c, the work does better. The assignment does not say "
            "which files count.");
  EXPECT_TRUE(says(result["notes"],
                   "With lab3.c in place of main.c, your work does better on the public checks."));

  const FileSet helpers = {{"main.c", prints_answer}, {"ops.h", ""}, {"ops_v2.c", answering(6)}};
  for (const std::string& chosen : {answering(5), answering(6) + "int broken(\n"}) {
    EXPECT_TRUE(says(doubt_of(lab.check(with({{"ops.c", chosen}}, helpers))),
                     "With ops_v2.c in place of ops.c, the work does better"));
  }
  EXPECT_TRUE(says(doubt_of(lab.check({{"a.c", printing(5)}, {"b.c", printing(6)}})),
                   "With b.c in place of a.c"));
}

TEST(OtherVersions, ThatDoNoBetterAreNoDoubt) {
  const Lab lab = lab_for_six("", "[[check]]\nid = 'warnings'\npoints = 1\nwarnings = '-Wall'\n");
  for (const std::string& main : {printing(6), printing(5), std::string("int main(void) { x }")}) {
    const json result = lab.check({{"main.c", main}, {"try.c", printing(4)}});
    EXPECT_FALSE(says(result, "in place of")) << main;
  }
}

TEST(OtherVersions, OfAFileThatIsAskedForAreNotTried) {
  const Lab lab = lab_for_six("submission.files = 'main.c'\n");
  EXPECT_FALSE(says(lab.check({{"main.c", printing(5)}, {"lab3.c", printing(6)}}), "in place of"));
  EXPECT_TRUE(says(doubt_of(lab.check({{"a.c", printing(5)}, {"b.c", printing(6)}})), "With b.c"));
}

TEST(OtherVersions, InAFolderComeWithItsOtherFiles) {
  const std::string main_c =
      "#include <stdio.h>\n#include \"ops.h\"\nint main(void) { printf(\"%d\", ANSWER); }\n";
  const FileSet files = {{"main.c", main_c},
                         {"ops.h", "int answer(void);\n#define ANSWER answer()\n"},
                         {"ops.c", answering(4)},
                         {"v2/main.c", main_c},
                         {"v2/ops.h", "int answer(void);\n#define ANSWER answer() + 1\n"},
                         {"v2/ops.c", answering(5)}};
  EXPECT_TRUE(says(doubt_of(lab_for_six().check(files)),
                   "With v2/main.c in place of main.c, ops.c and ops.h, the work does better"));
}

TEST(OtherVersions, MatterAtFullMarksIfThoseComeFromOneSide) {
  const Lab lab = lab_for_six();
  const json beside = lab.check({{"calc.c", printing(5)}, {"v1/main.c", printing(6)}});
  EXPECT_TRUE(scores(beside, 2));
  EXPECT_TRUE(says(doubt_of(beside), "With calc.c in place of v1/main.c, the work does worse"));
  EXPECT_EQ(doubt_of(lab.check({{"calc.c", printing(6)}, {"v1/main.c", printing(6)}})), "");
  EXPECT_TRUE(says(doubt_of(lab.check({{"main.c", prints_answer}, {"old/try.c", answering(6)}})),
                   "Without old/try.c, the work does worse"));
}

TEST(OtherVersions, IncludeOneWithoutAFileThatOnlyDoesHarm) {
  const std::string noisy =
      "#include <stdio.h>\n__attribute__((constructor)) static void f(void) { puts(\"hi\"); }\n";
  const json result = lab_for_six().check({{"main.c", printing(6)}, {"noisy.c", noisy}});
  EXPECT_TRUE(scores(result, 0));
  EXPECT_TRUE(says(doubt_of(result), "Without noisy.c, the work does better"));
  const FileSet own_atoi = {{"main.c",
                             "#include <stdio.h>\nint atoi(const char*);\n"
                             "int main(void) { printf(\"%d\", atoi(\"06\")); }\n"},
                            {"practice.c", "int atoi(const char* s) { return *s - '0'; }\n"}};
  EXPECT_TRUE(says(doubt_of(lab_for_six().check(own_atoi)), "Without practice.c"));
}

TEST(OtherVersions, TellAStudentNothingOfHiddenChecks) {
  const Lab lab = lab_for_six("", "hidden = true\n");
  lab.submit({{"main.c", printing(0)}, {"lab3.c", printing(6)}});
  const std::string command = "gradekit check student --assignment lab --audience ";
  EXPECT_TRUE(contains(lab.run(command + "instructor").out, "does better"));
  const ShellResult shown = lab.run(command + "student");
  EXPECT_EQ(shown.code, 1) << shown.err;
  EXPECT_FALSE(contains(shown.out, "does better")) << shown.out;
}

}  // namespace
}  // namespace gradekit
