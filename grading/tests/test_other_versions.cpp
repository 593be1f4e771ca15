// A grade that rests on gradekit's choice among a student's files, through the real command.

#include <fmt/core.h>
#include <gtest/gtest.h>

#include "grading/tests/area_lab.hpp"
#include "harness/util/text.hpp"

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
            "With lab3.c in place of main.c, the work does better. It is not certain which files "
            "the student means.");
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

TEST(OtherVersions, OfAFileThatIsAskedForLookLikeItUnlessItEarnsNothing) {
  const std::string starts =
      "[[check]]\nid = 'starts'\npoints = 1\nrun = [{ output = '[0-9]', compare = 'pattern' }]\n";
  const Lab lab = lab_for_six("submission.files = 'main.c'\n", starts);
  const std::string nearly =
      "int puts(const char*);\nint main(void) {\n  puts(\"5\");\n  return 0;\n}\n";
  EXPECT_FALSE(says(lab.check({{"main.c", nearly}, {"lab2.c", printing(6)}}), "in place of"));
  EXPECT_TRUE(
      says(doubt_of(lab.check({{"main.c", nearly}, {"final.c", replace_all(nearly, "5", "6")}})),
           "With final.c"));
  EXPECT_TRUE(
      says(doubt_of(lab.check({{"main.c", nearly}, {"main2.c", printing(6)}})), "With main2.c"));
  EXPECT_EQ(doubt_of(lab.check({{"hw.c", nearly}, {"hw_old.c", printing(6)}})), "");
  EXPECT_TRUE(
      says(doubt_of(lab.check({{"main.c", "int main(void) {}\n"}, {"lab3.c", printing(6)}})),
           "With lab3.c"));
}

TEST(OtherVersions, AreTriedTogetherToo) {
  const FileSet files = {{"main.c", prints_answer},
                         {"ops.h", ""},
                         {"ops.c", answering(4)},
                         {"main_v2.c", replace_all(prints_answer, "answer())", "answer() + 1)")},
                         {"ops_v2.c", answering(5)}};
  EXPECT_TRUE(says(doubt_of(lab_for_six().check(files)),
                   "With main_v2.c and ops_v2.c in place of main.c and ops.c"));
}

TEST(OtherVersions, ThatAreTooManyToTryAreADoubtIfPointsAreLost) {
  FileSet weeks;
  for (int week = 10; week < 22; ++week) {
    weeks[fmt::format("week{}/main.c", week)] = printing(week);
  }
  EXPECT_TRUE(
      says(doubt_of(lab_for_six().check(weeks)), "more programs or versions than were tried"));
  EXPECT_EQ(doubt_of(lab_for_six().check(with({{"main.c", printing(6)}}, weeks))), "");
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

TEST(OtherVersions, MatterAtFullMarksIfTheyAreAttemptsToo) {
  const Lab lab = lab_for_six(
      "",
      "[[check]]\nid = 'starts'\npoints = 1\nrun = [{ output = '[0-9]', compare = 'pattern' }]\n");
  for (const std::string& attempt : {printing(5), printing(6) + "int broken(\n"}) {
    const json beside = lab.check({{"calc.c", attempt}, {"v1/main.c", printing(6)}});
    EXPECT_TRUE(scores(beside, 3));
    EXPECT_TRUE(says(doubt_of(beside), "With calc.c in place of v1/main.c, the work does worse"));
  }
  EXPECT_EQ(doubt_of(lab.check({{"hello.c", "int main(void) {}\n"}, {"lab/main.c", printing(6)}})),
            "");
  EXPECT_EQ(
      doubt_of(lab.check({{"try.c", "int main(void) { oops }\n"}, {"lab/main.c", printing(6)}})),
      "");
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

TEST(OtherVersions, IncludeOneThatTestsPassOverForItsMain) {
  const std::string one = "int one(void) { return 1; }\n";
  const Lab lab(
      "build.standard = 'c11'\nsuite = [{ framework = 'main', files = ['t1.c', 't2.c'] }]\n"
      "check = [{ id = 'all', points = 2, partial = true, tests = '*' }]\n",
      {{"reference/text.c", one + answering(6)},
       {"t1.c", "int one(void);\nint main(void) { return one() - 1; }\n"},
       {"t2.c", "int answer(void);\nint main(void) { return answer() - 6; }\n"}});
  const json result = lab.check(
      {{"text.c", one + answering(5) + "int main(void) {}\n"}, {"draft.c", one + answering(6)}});
  EXPECT_TRUE(says(doubt_of(result), "With text.c in place of draft.c, the work does worse"));
  const json plain = lab.check(
      {{"text.c", one + answering(5) + "int main(void) {}\n"}, {"text_old.c", one + answering(6)}});
  EXPECT_TRUE(scores(plain, 1));
  EXPECT_EQ(doubt_of(plain), "");
}

TEST(OtherVersions, IncludeOneWithoutALibraryThatSpoilsTheLink) {
  const FileSet files = {
      {"main.c", "#include \"ops.h\"\n" + prints_answer},
      {"ops.h", ""},
      {"ops.c", "#include \"ops.h\"\n" + answering(6)},
      {"last.h", ""},
      {"last.c", "#include \"last.h\"\nint a(void) { return 1; }\nint b(void) { return 1; }\n" +
                     answering(1)}};
  EXPECT_TRUE(says(doubt_of(lab_for_six().check(files)), "the work does better"));
}

FileSet box_class(const std::string& name, int size, int answer) {
  return {{name + ".h",
           fmt::format("struct Box {{\n  Box();\n  int get();\n  int all[{}];\n}};\n", size)},
          {name + ".cpp",
           fmt::format("#include \"{}.h\"\nBox::Box() {{\n  for (int& n : all) n = 0;\n}}\n"
                       "int Box::get() {{\n  return {};\n}}\n",
                       name, answer)}};
}

TEST(OtherVersions, ComeWithTheirHeader) {
  FileSet given =
      with_reference({{"t.cpp", "#include \"Box.h\"\nint main() { return Box().get() - 6; }\n"}},
                     box_class("Box", 2, 6));
  const FileSet stub = box_class("Box", 1, 0);
  for (const auto& [path, text] : stub) {
    given["stub/" + path] = text;
  }
  const Lab lab(
      "stub = 'stub'\nsubmission.files = ['Box.h', 'Box.cpp']\n"
      "suite = [{ framework = 'main', files = 't.cpp' }]\ncheck = [{ id = 'get', points = 1, tests "
      "= '*' }]\n",
      given);
  for (const char* name : {"Box_zfake", "Box (1)"}) {
    EXPECT_TRUE(scores(lab.check(with(box_class(name, 9, 6), stub)), 1)) << name;
  }
  const FileSet wrong = box_class("Box", 3, 5);
  EXPECT_TRUE(says(doubt_of(lab.check(with(box_class("Box2", 9, 6), wrong))),
                   "With Box2.cpp in place of Box.cpp and Box.h"));
  EXPECT_TRUE(says(
      doubt_of(lab.check(with({{"Box (1).cpp", box_class("Box", 3, 6).at("Box.cpp")}}, wrong))),
      "With Box (1).cpp in place of Box.cpp"));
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
