// Which of a submission's files go into its program, through the real command.

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <array>
#include <span>

#include "grading/tests/area_lab.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

TEST(Mains, TheOneWhereTheReferenceHasItsOwnRuns) {
  const Lab lab(three_files + prints_six, with_reference());
  const std::string leftover = area_cpp + "int main() { return 1; }\n";
  const json result = lab.check(with({{"area.cpp", leftover}}));
  EXPECT_TRUE(scores(result, 2));
  EXPECT_EQ(result["notes"],
            json::array({"area.cpp defines main too, but the one that runs is in main.cpp."}));

  const json broken = lab.check(with({{"area.cpp", leftover}, {"main.cpp", "void main() {}\n"}}));
  EXPECT_EQ(broken["status"], "build_failed");
  EXPECT_TRUE(says(broken["diagnostics"], "write int main, not void main"));

  const json unclear = lab.check({{"area.h", solution.at("area.h")},
                                  {"area.cpp", area_cpp},
                                  {"a.cpp", main_cpp},
                                  {"b.cpp", "int main() {}\n"}});
  EXPECT_TRUE(says(unclear["diagnostics"], "keep that of a.cpp or of b.cpp"));
}

TEST(Definitions, TwoDifferentOnesAreReportedAndOneSeenTwiceIsNot) {
  const Lab lab(three_files + prints_six, with_reference());
  for (const char* compiler : {"--compiler g++", "--compiler clang++"}) {
    const json twice = lab.check(with({{"area.cpp", area_cpp + "int half() { return 1; }\n"},
                                       {"main.cpp", main_cpp + "int half() { return 2; }\n"},
                                       {"area.h", "int area(int, int);\nint half();\n"}}),
                                 compiler);
    EXPECT_TRUE(says(twice["diagnostics"], "multiple definition of 'half()'; main.cpp:4 defines"));
    const std::string header =
        "int area(int, int);\nint calls;\nstruct S { S(); };\nS::S() {}\nint half() { return 1; "
        "}\n";
    EXPECT_TRUE(scores(lab.check(with({{"area.h", header}}), compiler), 2));
  }
}

TEST(Strays, AreLeftOutOnlyWhereSomethingSaysWhichIsMeant) {
  const Lab lab("[submission]\nfiles = ['main.cpp']\n" + prints_six, with_reference());
  const std::string wrong = "int area(int, int) { return 0; }\n";
  const json old_copy = lab.check(with({{"a_old.cpp", wrong}}));
  EXPECT_TRUE(scores(old_copy, 2));
  EXPECT_TRUE(says(old_copy["notes"], "a_old.cpp was left out of the build: it defines again"));

  EXPECT_EQ(
      lab.check(with({{"a_old.cpp", area_cpp}, {"area.cpp", wrong + "int broken(\n"}}))["status"],
      "build_failed");

  FileSet rivals = with({{"one.cpp", area_cpp}, {"two.cpp", wrong}});
  rivals.erase("area.cpp");
  EXPECT_TRUE(says(lab.check(rivals)["diagnostics"], "multiple definition of 'area(int, int)'"));

  FileSet many = solution;
  for (int i = 0; i < 297; ++i) {
    many[fmt::format("try{}.cpp", i)] = "int main() {}\n";
  }
  EXPECT_TRUE(scores(lab.check(many), 2));
}

TEST(Strays, CostNoCompileIfTheyHaveAMainAndNothingNeedsThem) {
  const FileSet own = {{"src/one.c", "int one(void) { return 1; }\n"}};
  const Lab lab(
      "submission.files = 'src/one.c'\nbuild.standard = 'c17'\n"
      "suite = [{ framework = 'main', files = 'test.c' }]\n"
      "check = [{ id = 'one', points = 1, tests = '*' }]\n",
      with_reference({{"test.c", "int one(void);\nint main(void) { return one() != 1; }\n"}}, own));
  FileSet all = with({{"src/all.h", "int one(void), unwritten(void);\n"},
                      {"src/later.c", "#include \"all.h\"\nint later() { return unwritten(); }\n"}},
                     own);
  // A note would tell that one of these had been compiled.
  for (int week = 1; week <= 3; ++week) {
    all[fmt::format("week{}.c", week)] =
        "#include \"src/all.h\"\nint main() { return one() + x; }\n";
  }
  const json result = lab.check(all);
  EXPECT_TRUE(scores(result, 1));
  EXPECT_EQ(result["notes"],
            json::array({"src/later.c was left out of the build: nothing needs it, "
                         "and it uses unwritten, which is never defined."}));
}

TEST(Strays, CostNoCheckOfTheCodeWhetherOrNotTheyCompile) {
  const Lab lab("submission.files = ['area.h', 'area.c', 'main.c']\nbuild.standard = 'c11'\n" +
                    prints_six +
                    "[[check]]\nid = 'warnings'\npoints = 1\nwarnings = ['-Wall']\n"
                    "[[check]]\nid = 'own'\npoints = 4\nforbidden_symbols = 'abs'\n",
                with_reference({}, in_c));
  const std::string flawed = "int abs(int);\nint spare(int n) { int unused; return abs(n); }\n";
  const FileSet scratch = {{"whole.c", flawed},
                           {"broken.c", flawed + "int broken(\n"},
                           {"try.c", "#include <conio.h>\nint main() {}\n"},
                           {"old.h", "template <class T> T f();\n"}};
  EXPECT_TRUE(scores(lab.check(with(scratch, in_c)), 7));
  // What the solution declares is part of it, although nothing calls it.
  const FileSet declaring = with({{"area.h", in_c.at("area.h") + "int spare(int n);\n"}}, in_c);
  EXPECT_TRUE(scores(lab.check(with({{"more.c", flawed}}, declaring)), 2));
}

const std::string registry_h = R"(struct Point { int x; };
template <class T> struct Entry { Entry(const char* name = "") {} Entry(const char*, int (*)(int)) {} };
struct Stack { Stack() {} };
inline int (*chosen)();
inline bool enrol(int (*f)()) { return f; }
inline bool ready = enrol(0);
static Stack in_every_file;
template <class T> struct Known { static bool is; };
template <class T> bool Known<T>::is = enrol(T::make);
#define JOIN(a, b) a##b
#define ADD(T) \
  static Entry<T> entry_ ## T(#T)
#define KNOW(f) static bool JOIN(f, __LINE__) = enrol(f);
#define EARLY __attribute__((constructor(200)))
)";

const std::string code_checked = "build.sanitizers = 'none'\n" + three_files + prints_six +
                                 "[[check]]\nid = 'warnings'\npoints = 1\nwarnings = ['-Wall']\n";

// Each piece of code has a file and a namespace of its own.
FileSet with_extras(std::span<const char* const> pieces, const std::string& ending) {
  FileSet files =
      with({{"registry.h", registry_h},
            {"main.cpp", "#include \"registry.h\"\nint (**seen)() = &chosen;\n" + main_cpp}});
  for (const char* code : pieces) {
    files[fmt::format("extra{}.cpp", files.size())] = fmt::format(
        "#include \"registry.h\"\nnamespace n{} {{\n{}\n}}\n{}", files.size(), code, ending);
  }
  return files;
}

TEST(Strays, AreNotFilesThatRunUncalledHoweverTheyAreBroken) {
  const Lab lab(code_checked, with_reference());
  constexpr std::array pieces = {
      "__attribute__((used, destructor)) void f() {}",
      "[[gnu::constructor]] void f() {}",
      "EARLY void f() { if (oops) {\n}",
      "int f() { return 1; }\nstatic bool known = enrol(f);",
      "namespace { Entry<int> entry(\"a\"); }",
      "static Entry<Point> entry{\"a\"};",
      "#include <conio.h>\nADD(int);",
      "int f() { return oops; }\nKNOW(f)",
      "static struct Start { Start() { oops } } start;",
      "Stack* top = new Stack();",
      "const int once = [] { return enrol(0); }();",
      "Entry<int> e(\"a\", [](int n) { return n; });",
      "struct A { static bool known; };\nbool A::known = enrol(0);",
      "struct A { static inline bool known = enrol(0); };",
      "struct A { static int make() { return Known<A>::is; } };\nint use() { return A::make(); }",
      "int f() { return 1; }\nbool known = (chosen = f);",
      "bool known = enrol(0)\nint n;",
      "void f(Oops o)\n{\n  int n;\n}\nbool known = enrol(0);",
      "struct A { int main() { return 0; } };\nbool known = enrol(0);",
      "#if 0\nint main() {}\n#endif\nbool known = enrol(0);"};
  for (const char* compiler : {"--compiler g++", "--compiler clang++"}) {
    // Two at a time, as a report shows only five errors.
    for (std::size_t first = 0; first < pieces.size(); first += 2) {
      const json result = lab.check(with_extras({&pieces[first], 2}, "int broken(\n"), compiler);
      EXPECT_TRUE(says(result["diagnostics"], "extra4.cpp")) << pieces[first] << compiler;
      EXPECT_TRUE(says(result["diagnostics"], "extra5.cpp")) << pieces[first + 1] << compiler;
    }
    EXPECT_TRUE(scores(
        lab.check(with_extras({&pieces[12], 1}, "void f() { int unused; }\n"), compiler), 2));
  }
}

TEST(Strays, AreFilesWhoseVariablesRunNothingOfTheStudents) {
  const Lab lab(code_checked, with_reference());
  constexpr std::array pieces = {R"(int counter; Point origin = {0}; Point other; Stack* top;
extern Stack shared; extern "C" double acos(double); double pi = acos(counter); int constructor;
Stack make(); Stack make(int); Stack copy(Stack& s); void take(bool known = enrol(0));
void f() { static Stack s; ADD(int); } struct Two { Stack a; bool b = enrol(0); };
auto same = [](Stack s) { return s; };
int g() { return 1; } int (*stored)() = counter ? g : nullptr;
#if 0
Stack s;
#endif
}
#include <iostream>
namespace m { std::string all(9, 'a'), more[2]; struct Named { std::string name; } named;)"};
  for (const char* compiler : {"--compiler g++", "--compiler clang++"}) {
    for (const char* ending :
         {"void f() { int unused; }\n", "void f(Oops o)\n{\n  Stack s;\n}\nint broken(\n"}) {
      EXPECT_TRUE(scores(lab.check(with_extras(pieces, ending), compiler), 3)) << compiler;
    }
  }
}

TEST(Definitions, AreFoundByTheToolsAndNotByTheLookOfAFile) {
  const Lab lab(
      "build.standard = 'c17'\nsuite = [{ framework = 'main', files = ['t1.c', 't2.c'] }]\n"
      "check = [{ id = 'all', points = 2, partial = true, tests = '*' }]\n",
      {{"reference/both.c", "int one(void) { return 1; }\nint two(void) { return 2; }\n"},
       {"t1.c", "int one(void);\nint main(void) { return one() != 1; }\n"},
       {"t2.c", "int two(void);\nint main(void) { return two() != 2; }\n"}});
  const std::string one = "int one(void) { return 1; }\n";
  const std::string two = "int two(void) { return 2; }\n";
  const json calls_it =
      lab.check({{"one.c", one}, {"try.c", "int f(void) { return two() + x; }\n"}});
  EXPECT_TRUE(scores(calls_it, 1));
  EXPECT_FALSE(says(calls_it["checks"], "does not compile"));
  EXPECT_TRUE(
      scores(lab.check({{"one.c", one},
                        {"two.inc", two},
                        {"run.c", "#define TWO \"two.inc\"\n#include TWO\nint main(void) {}\n"}}),
             2));
  EXPECT_TRUE(scores(lab.check({{"both.h", ""},
                                {"both.c", one + two + "#ifdef ALONE\nint main(void) {}\n#endif\n"},
                                {"old.c", one + "int two(void) { return 0; }\n"}}),
                     2));
  // An old copy does not take the place of a file whose very head is broken.
  EXPECT_TRUE(scores(
      lab.check(
          {{"both.h", ""}, {"both.c", "int one(oops n) { return 0; }\n"}, {"old.c", one + two}}),
      0));
}

TEST(Definitions, OfOneNameOnOneLineAreTwoAlthoughAHeaderHasThatWord) {
  const std::string header = "int one(void), twice(int count);\n";
  const std::string top = "#include \"one.h\"\nint count";
  const Lab lab(
      "build.standard = 'c17'\nsuite = [{ framework = 'main', files = 'test.c' }]\n"
      "check = [{ id = 'one', points = 1, tests = '*' }]\n",
      {{"reference/one.h", header},
       {"reference/one.c", "int one(void) { return 1; }\n"},
       {"test.c", top + " = 5;\nint main(void) { return one() != 1; }\n"}});
  EXPECT_TRUE(scores(
      lab.check({{"one.h", header}, {"one.c", top + " = 1;\nint one(void) { return count; }\n"}}),
      1));
}

TEST(Strays, NeverStandInForTheFileThatHasTheFunctionNow) {
  const std::string one = "int one(void) { return 1; }\n";
  const std::string right = "int two(void) { return 2; }\n";
  const std::string wrong = "int two(void) { return 3; }\n";
  const std::string empty_main = "int main(void) { return 0; }\n";
  const FileSet files = {{"util.h", "int one(void);\nint two(void);\n"}, {"util.c", one}};
  const Lab lab(
      "build.standard = 'c11'\n[[suite]]\nframework = 'main'\nfiles = 'test.c'\n"
      "[[check]]\nid = 'two'\npoints = 1\ntests = '*'\n",
      with_reference({{"test.c", "#include \"util.h\"\nint main(void) { return two() - 2; }\n"}},
                     with({{"main.c", right + empty_main}}, files)));
  const auto check = [&](const FileSet& more) { return lab.check(with(more, files)); };
  EXPECT_TRUE(scores(check({{"main.c", right + empty_main}, {"v1/util.c", one + wrong}}), 1));
  EXPECT_TRUE(scores(check({{"main.c", wrong + empty_main}, {"util_old.c", one + right}}), 0));
  EXPECT_TRUE(scores(check({{"two.c", right}, {"v1/util.c", one + wrong}}), 1));
  EXPECT_TRUE(scores(
      check({{"main.c", wrong + "int main(void) { oops }\n"}, {"v1/main.c", right + empty_main}}),
      0));
  EXPECT_TRUE(scores(check({{"main.c", empty_main},
                            {"two.c", "int two(void) { return 3 }\n"},
                            {"try.c", right + empty_main}}),
                     0));
}

TEST(Strays, AreNotSaidToBeLeftOutIfSomeProgramHasThem) {
  const FileSet files = {{"one.c", "int one(void) { return 1; }\n"}};
  const Lab lab(
      "build.standard = 'c11'\nsuite = [{ framework = 'main', files = ['t1.c', 't2.c'] }]\n"
      "check = [{ id = 'all', points = 2, partial = true, tests = '*' }]\n",
      with_reference({{"t1.c", "int one(void);\nint main(void) { return one() != 1; }\n"},
                      {"t2.c",
                       "int two(void);\nint hook(void) { return 2; }\n"
                       "int main(void) { return two() != 2; }\n"}},
                     with({{"two.c", "int two(void) { return 2; }\n"}}, files)));
  const json result =
      lab.check(with({{"two.c", "int hook(void);\nint two(void) { return hook(); }\n"}}, files));
  EXPECT_TRUE(scores(result, 2));
  EXPECT_EQ(result["notes"], json::array());
}

TEST(Strays, InAnotherFolderNeedATieToTheSolution) {
  const std::string main_c =
      "#include <stdio.h>\n#include <stdlib.h>\n#include \"hook.h\"\nint (*hook)(const char*) = "
      "atoi;\n"
      "int main(void) { printf(\"%d\", -hook(\"-6\")); }\n";
  const FileSet files = {{"main.c", main_c}, {"hook.h", "extern int (*hook)(const char*);\n"}};
  const Lab lab("[submission]\nfiles = ['main.c']\n[build]\nstandard = 'c11'\n" + prints_six +
                    "[[check]]\nid = 'warnings'\npoints = 1\nwarnings = ['-Wall']\n",
                with_reference({}, files));
  const std::string digit = "(const char* s) { int unused; return *s - '0'; }\n";
  const json apart = lab.check(with({{"week2/atoi.c", "int atoi" + digit}}, files));
  EXPECT_TRUE(scores(apart, 3));
  EXPECT_TRUE(says(apart["notes"], "week2/atoi.c was left out"));

  const std::string plug_in =
      "static int digit" + digit +
      "__attribute__((constructor)) static void add(void) { hook = digit; }\n";
  for (const std::string& tie : {std::string("#include \"../hook.h\"\n"), files.at("hook.h")}) {
    EXPECT_TRUE(scores(lab.check(with({{"more/digit.c", tie + plug_in}}, files)), 0)) << tie;
  }

  const json needed = lab.check(
      {{"main.c",
        "#include <stdio.h>\nint six(void);\nint main(void) { printf(\"%d\", six()); }\n"},
       {"helpers/six.c", "int six(void) { return 6; }\n"}});
  EXPECT_TRUE(scores(needed, 3));
  EXPECT_TRUE(says(needed["notes"], "helpers/six.c went into the build"));
}

TEST(Strays, ThatAreOtherVersionsCostNothingAndSupplyNothing) {
  const std::string one = "#include \"both.h\"\nint one(void) { return 1; }\n";
  const std::string two = "int two(void) { return 2; }\n";
  const FileSet files = {{"both.h", "int one(void), two(void);\n"}, {"both.c", one}};
  const Lab lab(
      "submission.files = ['both.h', 'both.c']\nbuild.standard = 'c17'\n"
      "suite = [{ framework = 'main', files = ['t1.c', 't2.c'] }]\n"
      "check = [{ id = 'all', points = 2, partial = true, tests = '*' },\n"
      "         { id = 'warnings', points = 4, warnings = ['-Wall'] }]\n",
      with_reference(
          {{"t1.c", "int one(void);\nint main(void) { return one() != 1; }\n"},
           {"t2.c", "int one(void), two(void);\nint main(void) { return one() + two() != 3; }\n"}},
          with({{"both.c", one + two}}, files)));
  for (const char* end : {"static int unused;\n", "int broken(\n"}) {
    EXPECT_TRUE(scores(lab.check(with({{"both_old.c", one + two + end}}, files)), 5)) << end;
  }
}

TEST(Mains, OneThatIsPutAsideNeverRunsForItsName) {
  const std::string six = declare_puts + "int main() { puts(\"6\"); }\n";
  const std::string other = "int main() {}\n";
  for (const char* keys : {"", "submission.files = ['main.cpp']\n"}) {
    const Lab lab(keys + prints_six, {{"reference/main.cpp", six}});
    for (const char* path : {"tests/main.cpp", "tools/gen/main.cpp", "practice/hello.cpp"}) {
      const json result = lab.check({{"src/calc.cpp", six}, {path, other}});
      EXPECT_TRUE(scores(result, 2)) << keys << path;
      EXPECT_FALSE(says(result, "needs_person"));
    }
  }
}

TEST(Strays, ThatArePutAsideCostNoCheckOfTheCodeWhereNoFileIsAskedFor) {
  const Lab lab("build.standard = 'c11'\n" + prints_six +
                    "[[check]]\nid = 'warnings'\npoints = 1\nwarnings = ['-Wall']\n",
                with_reference({}, in_c));
  const std::string flawed = "int main(void) { int unused; }\n";
  const FileSet more = {{"tests/main.c", flawed},
                        {"v1/main.c", flawed},
                        {"tests/help.h", "#include <cmocka.h>\n"},
                        {"unused.h", "static int f(void) { int unused; }\n"}};
  EXPECT_TRUE(scores(lab.check(with(more, in_c)), 3));
}

TEST(Strays, IncludeAllOfAnotherProgramsFolder) {
  const auto version = [](const std::string& folder, const std::string& answer) {
    return FileSet{
        {folder + "main.cpp", declare_puts + "const char* answer;\nint main() { puts(answer); }\n"},
        {folder + "plug.cpp",
         "extern const char* answer;\nstatic bool is_set = answer = \"" + answer + "\";\n"}};
  };
  const Lab lab(prints_six, with_reference({}, version("", "6")));
  EXPECT_TRUE(scores(lab.check(with(version("", "6"), version("v1/", "5"))), 2));
  EXPECT_TRUE(scores(lab.check(with(version("", "5"), version("v1/", "6"))), 0));
}

TEST(Strays, NeitherReplaceTheLibraryNorSpoilTheLink) {
  const auto main_c = [](const std::string& more) {
    return "#include <stdio.h>\n#include <stdlib.h>\nint twice(int);\n" + more +
           "int main(void) { char text[] = \"-3\"; printf(\"%d\", twice(-atoi(text))); }\n";
  };
  const std::string twice = "int twice(int n) { return 2 * n; }\n";
  const FileSet files = {{"main.c", main_c("")}, {"util.c", twice}};
  const Lab lab("[submission]\nfiles = ['main.c']\n[build]\nstandard = 'c11'\n" + prints_six,
                with_reference({}, files));
  const std::string table = "long table[3][100000000];\nlong last(void) { return table[2][9]; }\n";
  const FileSet strays = {
      {"practice.c",
       "int atoi(const char* s) { return *s - '0'; }\nint main(void) { return 0; }\n"},
      {"v1/util.c", "int twice(int n) { return n; }\n"},
      {"table.c", table}};
  for (const auto& stray : strays) {
    const json result = lab.check(with({stray}, files));
    EXPECT_TRUE(scores(result, 2)) << stray.first;
    EXPECT_TRUE(says(result["notes"], stray.first + " was left out"));
  }
  const FileSet beside_main = {{"util.c", twice + "int main(void) { return 1; }\n"}};
  EXPECT_TRUE(scores(lab.check(with(beside_main, files)), 2));
  EXPECT_TRUE(says(lab.check(with({{"main.c", main_c(table)}}, files))["diagnostics"], "2 GB"));
}

}  // namespace
}  // namespace gradekit
