// How a submission's files become a program, through the real command.

#include <fmt/core.h>
#include <gtest/gtest.h>

#include "grading/tests/area_lab.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

FileSet six_after(const std::string& code) {
  return {{"main.c", "#include <stdio.h>\nint main(void) {\n" + code + "\nputs(\"6\");\n}\n"}};
}

const std::string one_c_file = "submission.files = 'main.c'\nbuild.standard = 'c11'\n" + prints_six;

TEST(Notes, NameAPathThatConfinementCloses) {
  const Lab lab(one_c_file, with_reference({}, six_after("")));
  const auto notes_on = [&](const std::string& code) {
    return lab.check(six_after(code)).value("notes", json::array());
  };
  EXPECT_EQ(notes_on(R"(fopen("/course/ann/data.txt", "r");)"),
            json::array({"Line 3 of main.c names \"/course/ann/data.txt\". A submission may not "
                         "open files outside its working folder, so use a relative path."}));
  EXPECT_TRUE(says(notes_on("const char* name = \"C:/ann/data.txt\";\nfopen(name, \"r\");"),
                   "Line 3 of main.c names"));
  EXPECT_EQ(notes_on(R"(fopen("/tmp/a.txt", "r"); fopen("in/a.txt", "r");
                        const char* route = "/api/users"; // fopen("/home/ann/a.txt", "r");)"),
            json::array());
}

TEST(Notes, OfPackingSayThatASpareMainIsOnlyLeftOutOfTheBuild) {
  const Lab lab(one_c_file, with_reference({}, six_after("")));
  lab.submit(with({{"try/t.c", "int main(void) { return 0; }\n"}}, six_after("")));
  const std::string out = lab.run("gradekit check student --assignment lab --pack").out;
  EXPECT_TRUE(contains(out, "  try/t.c\nNote: try/t.c was left out of the build: ")) << out;
}

TEST(LibraryNames, ThatAStudentTakesStayTheLibrarysForOthers) {
  const std::string one = "int one(void) { return 1; }\n";
  const Lab lab(
      "submission.files = 'one.c'\nsuite = [{ framework = 'main', files = 'test.c' }]\n"
      "check = [{ id = 'one', points = 1, tests = '*' }]\n",
      {{"reference/one.c", one},
       {"test.c", "#include <assert.h>\nint one(void);\nint main(void) { assert(one()); }\n"}});
  EXPECT_TRUE(scores(
      lab.check({{"one.c",
                  "#include \"assert.h\"\nint close = 1;\nvoid write(int* n) { *n = close; }\n"
                  "int read(void) { int n; write(&n); return n; }\n"
                  "int one(void) { return CHECKED(read()); }\n"},
                 {"assert.h", "#define CHECKED(n) (n)\n"}}),
      1));
}

TEST(Headers, ThatAreMissingAreNeverSuppliedFromFurtherDown) {
  const std::string take = "inline int take(int& n) { return std::exchange(n, 0); }\n";
  const Lab lab(
      "suite = [{ framework = 'main', files = 'test.cpp' }]\n"
      "check = [{ id = 'take', points = 1, tests = '*' }]\n",
      {{"reference/take.h", "#include <utility>\n" + take},
       {"test.cpp",
        "#include \"take.h\"\n#include <utility>\nint main() { int n = 0; return take(n); }\n"}});
  EXPECT_TRUE(says(lab.check({{"take.h", take}})["diagnostics"], "std::exchange"));
}

TEST(CourseFiles, AreBuiltFromSubfoldersAndKeptApartFromTheStudents) {
  const std::string runner =
      "#include \"cases.h\"\n#include \"area.h\"\n" + declare_puts +
      "int failures;\nint six();\n"
      "int main() { puts(!failures && area(2, 3) == six() ? \"6\" : \"no\"); }\n";
  FileSet library = solution;
  library.erase("main.cpp");
  const Lab lab("stub = 'stub'\n[submission]\nfiles = ['area.h', 'area.cpp']\n" + prints_six,
                with_reference({{"stub/course/runner.cpp", runner},
                                {"stub/course/lib/six.cpp", "int six() { return 6; }\n"},
                                {"stub/course/cases.h",
                                 "#define QUIET __attribute__((no_sanitize(\"undefined\")))\n"
                                 "extern int failures;\n#define CASE(f) static bool f(); "
                                 "static int f##_ran = failures += !f(); static bool f()\n"}},
                               library));
  const json result =
      lab.check(with({{"mine.cpp", "#include \"cases.h\"\nCASE(mine) { return false; }\n"},
                      {"area.cpp", area_cpp + "int six() { return 7; }\nint main() {}\n"}},
                     library));
  EXPECT_TRUE(scores(result, 2));
  EXPECT_TRUE(says(result["notes"], "mine.cpp was left out"));

  const std::string exempt =
      "#include \"cases.h\"\n__attribute__((no_sanitize_address)) void f() {}\n";
  EXPECT_TRUE(says(lab.check(with({{"area.cpp", area_cpp + exempt}}, library))["message"],
                   "may not switch the sanitizers off"));
}

TEST(Flags, IncludeFoldersAndForcedIncludesWorkInHandoutsToo) {
  const FileSet own = {{"main.cpp", "#include <six.h>\nint main() { puts(SIX); }\n"}};
  const Lab lab("stub = 'stub'\n[build]\nflags = ['-I', 'lib', '-include prefix.h']\n" + prints_six,
                with_reference({{"lib/six.h", "#define SIX \"6\"\n"},
                                {"lib/secret.h", "confidential"},
                                {"prefix.h", declare_puts},
                                {"stub/main.cpp", "int main() {}\n"}},
                               own));
  EXPECT_TRUE(scores(lab.check(own), 2));
  const ShellResult run = lab.run(
      "gradekit handout lab --out h && cp student/* h && cd h && ./check && ! find . | grep "
      "secret");
  EXPECT_EQ(run.code, 0) << run.out << run.err;
}

TEST(Flags, AnyChoiceOfSanitizersAndLibrariesBuilds) {
  for (const std::string key : {"sanitizers = 'none'", "sanitizers = 'thread'", "flags = '-lrt'"}) {
    const Lab lab(fmt::format("[build]\n{}\n{}", key, prints_six), with_reference());
    EXPECT_TRUE(scores(lab.check(solution), 2)) << key;
  }
}

TEST(Advice, NamesTheCause) {
  const Lab lab(three_files + prints_six, with_reference());
  EXPECT_TRUE(
      says(lab.check(with({{"main.cpp", "#include <conio.h>\n" + main_cpp}}))["diagnostics"],
           "conio.h exists only on Windows"));
  const json in_source =
      lab.check(with({{"area.h", "template <class T> T area(T w, T h);\n"},
                      {"area.cpp", "template <class T> T area(T w, T h) { return w * h; }\n"}}));
  const json check = check_in(in_source, "run");
  EXPECT_EQ(check["message"],
            "int area<int>(int, int) is a template, and a template must be defined in the header "
            "that declares it.");
  EXPECT_EQ(check["advice"], "Move its definition there from area.cpp.");
  EXPECT_FALSE(check.contains("not_started"));
}

TEST(Warnings, AreTheSameFromAWarmCacheAndOnlyTheOnesThatMatter) {
  const Lab lab(three_files + prints_six, with_reference());
  const FileSet files = with({{"area.cpp",
                               "int area(int w, int h) {\n  int unused;\n"
                               "  if (w && h || w) {}\n  if (w = 2) {}\n  return w * h;\n}\n"}});
  for (const char* compiler : {"--compiler g++", "--compiler clang++"}) {
    const json result = lab.check(files, compiler);
    EXPECT_TRUE(scores(result, 2));
    ASSERT_EQ(result["warnings"].size(), 1U) << result["warnings"];
    EXPECT_EQ(result["warnings"][0]["line"], 4);
    EXPECT_EQ(lab.check(with({{"more.h", ""}}, files), compiler)["warnings"], result["warnings"]);
  }
}

TEST(Warnings, NameAVariableThatHidesAnotherOnlyIfItIsUnused) {
  const Lab lab(three_files + prints_six, with_reference());
  const std::string box =
      "struct Box { int w;\n  Box(int w) : w(w) {}\n  Box() { int w = 1; } };\n";
  const json warnings = lab.check(with({{"area.cpp", box + area_cpp}}))["warnings"];
  ASSERT_EQ(warnings.size(), 1U) << warnings;
  EXPECT_EQ(warnings[0]["line"], 3);
}

// One GoogleTest file for all, since each compile of it takes seconds.
const std::string area_test = R"(#include <gtest/gtest.h>
#include "area.h"
struct Cell { int value = 6; [[gnu::noinline]] int get() { return value; } };
const int answer = 6;
int operator-(std::errc) { return 0; }
int combine(int a, int b) { return a + b; }
TEST(Area, Small) { EXPECT_EQ(area(2, 3), combine(Cell().get(), answer) / 2); }
)";
const std::string with_tests = three_files + prints_six +
                               "[[googletest]]\nfiles = 'area_test.cpp'\n"
                               "[[check]]\nid = 'unit'\npoints = 8\ntests = '*'\n";

TEST(Tests, NeverChangeAStudentsResult) {
  const Lab lab(with_tests, with_reference({{"area_test.cpp", area_test}}));
  const json broken = lab.check(with({{"main.cpp", "#include <conio.h>\n" + main_cpp}}));
  EXPECT_TRUE(scores(broken, 8));
  EXPECT_TRUE(says(check_in(broken, "run"), "main.cpp:1: conio.h"));

  const std::string same_names =
      "struct Cell { long a = 0, b = 1; [[gnu::noinline]] int get() { return b; } };\n"
      "int combine(int a, int b) { return a == 0 ? 0 : b + combine(a - 1, b); }\n"
      "int area(int w, int h) { return combine(w, h) * Cell().get(); }\n";
  EXPECT_TRUE(scores(lab.check(with({{"area.cpp", same_names}})), 10));

  const std::string header =
      "int area(int, int);\nenum { read, write };\nconst int answer = 42;\n"
      "#include <system_error>\ninline int operator-(std::errc) { return 1; }\n";
  EXPECT_TRUE(scores(lab.check(with({{"area.h", header}})), 10));
}

TEST(Tests, HaveTheAssignmentsStandardIfTheFrameworkAllows) {
  const Lab lab(
      "[build]\nstandard = 'c++11'\n[[googletest]]\nfiles = 'test.cpp'\n"
      "[[check]]\nid = 'unit'\npoints = 1\ntests = '*'\n",
      with_reference(
          {{"test.cpp",
            "#include <gtest/gtest.h>\n#ifdef GTEST_INTERNAL_CPLUSPLUS_LANG\n"
            "TEST(A, B) {}\n#else\nTEST(A, B) { EXPECT_EQ(__cplusplus, 201103L); }\n#endif\n"}}));
  EXPECT_TRUE(scores(lab.check(solution), 1));
}

TEST(Tests, GetTheStandardThatTheReferenceNeedsAndNoNewer) {
  const auto lab_with = [](const std::string& code) {
    return Lab(
        "build.standard = 'c++11'\nsuite = [{ framework = 'main', files = 'test.cpp' }]\n"
        "check = [{ id = 'unit', points = 1, tests = '*' }]\n",
        {{"reference/six.h", "inline int six() { return 6; }\n"},
         {"test.cpp", "#include \"six.h\"\nint main() { " + code + " return six() - 6; }\n"}});
  };
  const FileSet newer = {{"six.h", "inline auto six() { return 6; }\n"}};
  EXPECT_EQ(lab_with("").check(newer)["status"], "build_failed");
  EXPECT_TRUE(scores(lab_with("[](auto) {}(1);").check(newer), 1));
}

TEST(C, IsCompiledInTheAssignmentsStandard) {
  const Lab lab(
      "[submission]\nfiles = ['area.h', 'area.c', 'main.c']\n"
      "[build]\nstandard = 'c89'\nflags = ['-Wall', '-Werror', '-ansi', '-pedantic']\n"
      "forbidden_symbols = ['isdigit']\n" +
          prints_six,
      with_reference({}, in_c));
  EXPECT_TRUE(scores(lab.check(in_c), 2));
  EXPECT_TRUE(scores(lab.check(in_c, "--compiler clang++"), 2));
  const auto with_more = [&](const std::string& code) {
    return lab.check(with({{"area.c", in_c.at("area.c") + code}}, in_c));
  };
  EXPECT_EQ(with_more("// too new\n")["status"], "build_failed");
  EXPECT_TRUE(
      says(with_more("#include <ctype.h>\nint f(int c) { return isdigit(c); }\n")["diagnostics"],
           "forbids isdigit"));
}

TEST(C, HasAFunctionThatIsOnlyInlineJustWhereAPlainBuildHas) {
  // Its exit() has it built unoptimised too, in the search for leaks.
  const FileSet files = {
      {"main.c",
       "#include <stdio.h>\n#include <stdlib.h>\n"
       "inline int twice(int n) { return 2 * n; }\n"
       "int main(int n, char** words) { printf(\"%d\\n\", twice(n + 2)); exit(0); }\n"}};
  const FileSet reference = with_reference({}, in_c);
  const Lab usual("build.standard = 'c11'\n" + prints_six, reference);
  const Lab fast("build = { standard = 'c11', flags = '-O2', leaks = true }\n" + prints_six,
                 reference);
  for (const char* compiler : {"--compiler g++", "--compiler clang++"}) {
    EXPECT_EQ(check_in(usual.check(files, compiler), "run")["advice"],
              "Write static inline, or leave out inline.");
  }
  EXPECT_TRUE(scores(fast.check(files), 2));
  const Lab undone("build = { standard = 'c11', flags = ['-O2', '-O0'] }\n" + prints_six,
                   reference);
  EXPECT_TRUE(scores(undone.check(files), 0));
  const std::string leaky =
      replace_all(files.at("main.c"), "exit(0)", "words[0] = malloc(4); words[0] = 0; exit(0)");
  EXPECT_TRUE(says(check_in(fast.check({{"main.c", leaky}}), "run")["message"], "leaked"));
}

TEST(C, IsNamedInARefusalEvenWithoutAStandard) {
  EXPECT_TRUE(
      says(Lab(prints_six, with_reference({}, in_c)).check({{"notes.txt", "soon"}})["message"],
           "no C source"));
}

TEST(Globals, HaveNoRoomOfGradekitsToRunOver) {
  const Lab lab("build = { standard = 'c11', sanitizers = 'none' }\n" + prints_six,
                with_reference({}, in_c));
  const json result =
      lab.check({{"main.c",
                  "#include <stdio.h>\nvolatile char all[16];\n"
                  "int main(void) { all[getchar() + 30000] = 1; puts(\"6\"); }\n"}});
  EXPECT_EQ(check_in(result, "run")["status"], "crashed") << result;
  EXPECT_TRUE(says(check_in(result, "run"), "main.c"));
}

TEST(C, IsCalledByTestsInCpp) {
  const Lab lab(
      "[submission]\nfiles = ['area.h', 'area.c']\n[build]\nstandard = 'c11'\n"
      "[[googletest]]\nfiles = 'test.cpp'\n[[check]]\nid = 'unit'\npoints = 2\npartial = true\n"
      "tests = '*'\n",
      with_reference({{"test.cpp",
                       "#include <gtest/gtest.h>\n#include \"area.h\"\n"
                       "TEST(C, Area) { EXPECT_EQ(area(2, 3), 6); }\n"
                       "TEST(C, Edge) { int n = 4; EXPECT_EQ(edge(&n), 4); }\n"}},
                     in_c));
  EXPECT_TRUE(scores(lab.check(in_c), 2));
  EXPECT_TRUE(
      scores(lab.check(with({{"area.c", "int area(int w, int h) { return w * h; }\n"}}, in_c)), 1));
}

TEST(C, MayBePartOfACppAssignment) {
  FileSet mixed = with({{"main.cpp", "extern \"C\" int area(int, int);\n" + main_cpp}}, in_c);
  mixed.erase("main.c");
  const Lab lab(prints_six, with_reference({}, mixed));
  EXPECT_TRUE(scores(lab.check(mixed), 2));
  EXPECT_TRUE(says(lab.check(with({{"main.cpp", main_cpp}}, mixed))["checks"],
                   "C++ must declare it extern"));
}

TEST(Programs, EachCostsOnlyItsOwnChecks) {
  const FileSet both =
      with({{"hello.cpp", declare_puts + "int main(int, char** argv) { puts(argv[0]); }\n"}});
  const Lab lab(
      "stub = 'stub'\n[[program]]\nname = 'hello'\nsources = ['hello.cpp']\n"
      "[[program]]\nname = 'six'\nsources = ['area.cpp', 'main.cpp']\n"
      "[[check]]\nid = 'hello'\npoints = 1\nprogram = 'hello'\nrun = [{ output = './hello' }]\n" +
          prints_six + "program = 'six'\n",
      with_reference({{"stub/hello.cpp", ""}}, both));
  const std::string leftover = area_cpp + "int main(int n, char**) { if (n = 1) {} }\n";
  const json whole = lab.check(with({{"area.cpp", leftover}}, both));
  EXPECT_TRUE(scores(whole, 3));
  EXPECT_TRUE(says(whole["warnings"], "area.cpp"));
  const ShellResult handout =
      lab.run("gradekit handout lab --out h && cp student/* h && cd h && ./check");
  EXPECT_EQ(handout.code, 0) << handout.out << handout.err;

  const json broken = lab.check(with({{"area.cpp", "int area(\n"}}, both));
  EXPECT_TRUE(scores(broken, 1));
  EXPECT_TRUE(says(check_in(broken, "run"), "area.cpp:1"));
  EXPECT_TRUE(says(check_in(lab.check(solution), "hello"), "hello.cpp is not among your files."));
  EXPECT_TRUE(
      says(check_in(lab.check(with({{"area.cpp", ""}, {"more.cpp", area_cpp}}, both)), "run"),
           "is defined in more.cpp, but this program is made only of main.cpp, area.cpp."));
}

TEST(Encodings, AreNamedOrSaidToBeAssumed) {
  const std::string check = "[[check]]\nid = 'run'\npoints = 2\nrun = [{ output = 'Итог' }]\n";
  const auto printing = [](const std::string& code) {
    return FileSet{{"main.cpp", declare_puts + "int main() { " + code + " }\n"}};
  };
  const FileSet reference = with_reference({{"stub/main.cpp", ""}}, printing("puts(\"Итог\");"));
  const FileSet in_1251 = printing("char c = '\xC8'; if (c == '\xC8') puts(\"\xC8\xF2\xEE\xE3\");");

  const json guessed = Lab(check, reference).check(in_1251);
  EXPECT_TRUE(scores(guessed, 0));
  EXPECT_TRUE(says(guessed["notes"], "Read main.cpp as windows-1252"));

  const Lab named("stub = 'stub'\n[submission]\nencoding = 'windows-1251'\n" + check, reference);
  EXPECT_TRUE(scores(named.check(in_1251), 2));
  EXPECT_EQ(named.run("gradekit handout lab --out h && cp student/* h && cd h && ./check").code, 0);

  const ShellResult unknown =
      Lab("[submission]\nencoding = 'klingon'\n" + check, reference).run("gradekit validate lab");
  EXPECT_EQ(unknown.code, 2);
  EXPECT_TRUE(contains(unknown.err, "assignment.toml:5: cannot read text as 'klingon'"))
      << unknown.err;
}

}  // namespace
}  // namespace gradekit
