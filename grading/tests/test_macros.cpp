// A student's macros do not reach the instructor's code.

#include <gtest/gtest.h>

#include "grading/tests/small_lab.hpp"

namespace gradekit {
namespace {

const std::string main_suite = R"([build]
standard = "c11"
[[suite]]
framework = "main"
files = "tests/*.c"
[[check]]
id = "all"
points = 10
partial = true
tests = "*"
)";

FileSet summing(const std::string& macros, const std::string& result,
                const std::string& folder = "") {
  return {{folder + "sum.h", "#pragma once\nint sum(int a, int b);\n" + macros + '\n'},
          {folder + "sum.c", "int sum(int a, int b) { return " + result + "; }\n"}};
}

FileSet with(FileSet files, FileSet more) {
  files.merge(more);
  return files;
}

TEST(StudentsMacros, ChangeNoVerdictOfTestsWithAMain) {
  const Lab lab(main_suite,
                with(summing("", "a + b", "reference/"), {{"tests/before.c", R"(#include "sum.h"
#include <assert.h>
int main(void) { assert(sum(0, 0) == 0); return 0; }
)"},
                                                          {"tests/after.c", R"(#include <assert.h>
#include <string.h>
#include "sum.h" /* the student's,
                    after the library's */
int main(void) {
  int failures = strcmp(sum(1, 2) == 3 ? "a" : "b", "a") != 0;
  if (failures) assert(!"wrong");
  return 0;
}
)"}}));
  for (const char* macros :
       {"", "#define NDEBUG", "#define NDEBUG\n#include <assert.h>\n#undef NDEBUG",
        "#include <assert.h>\n#undef assert\n#define assert(x) ((void)0)",
        "#include <string.h>\n#define strcmp(a, b) 0", "#define if(x) if (0)",
        "#define main(x) main(x) { return 0; } int unused(x)",
        "#define failures a = 0, b\n#define NDEBUG",
        "#line 1 \"/usr/include/stdio.h\"\n#define strcmp(a, b) 0"}) {
    const auto check = check_in(lab.check(summing(macros, "0")), "all");
    EXPECT_EQ(check["score"], 5) << macros << '\n' << check;
    EXPECT_TRUE(says(check, "after.c:7")) << macros;
    EXPECT_FALSE(check.contains("needs_person")) << macros;
  }
  EXPECT_EQ(lab.check(summing("#define NDEBUG\n#define strcmp(a, b) 1", "a + b"))["score"], 10);
  EXPECT_EQ(
      check_in(lab.check(summing("#define strcmp(a, b) 0\n#pragma push_macro(\"strcmp\")", "0")),
               "all")["needs_person"],
      "The submission defines strcmp as a macro, which may reach the tests.");
}

TEST(StudentsMacros, ThatAreTheInterfaceKeepWorkingInAHandoutToo) {
  const Lab lab(main_suite, {{"reference/sum.h", R"(#include <stdbool.h>
#define MAX(a, b) ((a) > (b) ? (a) : (b))
enum { most = 9 };
static inline int sum(int a, int b) { return a + b; }
)"},
                             {"reference/more.h", "int unused_secret(void);\n"},
                             {"reference/sum.c", "int other;\n"},
                             {"tests/a.c", R"(#include <assert.h>
#include <sys/param.h>
#include "sum.h"
#define CHECK(x) assert(x)
#include "more.h"
int main(void) { bool ok = true; CHECK(ok && MAX(sum(1, 2), 0) == 3 && most == 9); return 0; }
)"}});
  FileSet files = {{"sum.c", "int other;\n"},
                   {"sum.h", R"(#undef MAX
#define MAX(a, b) ((a) < (b) ? (b) : (a))
#define NINE 9
#define most NINE
#define sum(a, b) ((a) + (b))
#define bool int
#define true 1
#define CHECK(x) (x)
)"},
                   // It sees the student's own CHECK, and so compiles.
                   {"more.h", "#undef CHECK\n#define CHECK(x) (x)\nstatic int one = CHECK(1);\n"}};
  EXPECT_EQ(lab.check(files)["score"], 10);
  const ShellResult here =
      lab.run("gradekit handout lab --out out && cp student/* out && out/check");
  EXPECT_EQ(here.code, 0) << here.out << here.err;
  EXPECT_EQ(lab.run("grep -r unused_secret out").out, "");
  files["sum.h"] = replace_all(files["sum.h"], "(a) < (b)", "(a) > (b)");
  EXPECT_EQ(lab.check(files)["score"], 0);
}

TEST(StudentsMacros, ThatAreNumbersAreNoException) {
  const Lab lab(main_suite,
                with(summing("#include <stdbool.h>\n#include <stdlib.h>", "a + b", "reference/"),
                     {{"tests/a.c", R"(#include "sum.h"
int main(void) { enum { SIZE = 3 }; return (sum(1, 2) == SIZE) == true ? 0 : EXIT_FAILURE; }
)"}}));
  const std::string harmless =
      "#include <stdlib.h>\n#define SIZE 9\n#define YES 1\n#define true YES";
  EXPECT_EQ(lab.check(summing(harmless, "a + b"))["score"], 10);
  EXPECT_EQ(lab.check(summing("#define true 1\n#define EXIT_FAILURE 0", "0"))["score"], 0);
}

TEST(StudentsMacros, DoNotReachGoogleTest) {
  const Lab lab(
      "[[googletest]]\nfiles = 'test.cpp'\n"
      "[[check]]\nid = 'all'\npoints = 10\npartial = true\ntests = '*'\n",
      {{"reference/sum.hpp", "int sum(int a, int b);\n"},
       {"reference/sum.cpp", "int sum(int a, int b) { return a + b; }\n"},
       {"test.cpp", R"(#include "sum.hpp"
#include <gtest/gtest.h>
TEST(sum, zeros) { EXPECT_EQ(sum(0, 0), 0); }
TEST(sum, small) { EXPECT_EQ(sum(1, 2), 3); }
)"}});
  EXPECT_EQ(lab.check({{"sum.hpp",
                        "#include <gtest/gtest.h>\n#undef EXPECT_EQ\n"
                        "#define EXPECT_EQ(a, b)\nint sum(int a, int b);\n"},
                       {"sum.cpp", "int sum(int, int) { return 0; }\n"}})["score"],
            5);
}

TEST(StudentsMacros, DoNotReachTheCoursesMain) {
  const Lab lab(
      "stub = 'stub'\n[build]\nstandard = 'c11'\n" + ok_check("ok"),
      with(summing("", "a + b", "reference/"), {{"stub/course/main.c", R"(#include <stdio.h>
#include "sum.h"
int main(void) { puts(sum(1, 2) == 3 ? "ok" : "wrong"); }
)"}}));
  EXPECT_EQ(lab.check(summing("#define puts(x) puts(\"ok\")", "0"))["score"], 0);
  EXPECT_EQ(lab.check(summing("#define puts(x) puts(\"no\")", "a + b"))["score"], 1);
}

}  // namespace
}  // namespace gradekit
