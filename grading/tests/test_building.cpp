// How a submission's files become a program, through the real command.

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <array>
#include <span>

#include "harness/tests/support/lab.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

using nlohmann::json;

const std::string prints_six = "[[check]]\nid = 'run'\npoints = 2\nrun = [{ output = '6' }]\n";
const std::string three_files = "[submission]\nfiles = ['area.h', 'area.cpp', 'main.cpp']\n";
const std::string declare_puts = "extern \"C\" int puts(const char*);\n";
const std::string area_cpp = "#include \"area.h\"\nint area(int w, int h) { return w * h; }\n";
const std::string main_cpp = "#include \"area.h\"\n" + declare_puts +
                             "int main() { puts(area(2, 3) == 6 ? \"6\" : \"no\"); }\n";
const FileSet solution = {
    {"area.h", "int area(int w, int h);\n"}, {"area.cpp", area_cpp}, {"main.cpp", main_cpp}};

FileSet with(FileSet changes, FileSet files = solution) {
  changes.merge(files);
  return changes;
}

FileSet with_reference(FileSet files = {}, const FileSet& reference = solution) {
  for (const auto& [path, text] : reference) {
    files["reference/" + path] = text;
  }
  return files;
}

testing::AssertionResult says(const json& part, const std::string& text) {
  return contains(part.dump(), text) ? testing::AssertionSuccess()
                                     : testing::AssertionFailure() << part.dump(1);
}

testing::AssertionResult scores(const json& result, double points) {
  return result.at("score") == points ? testing::AssertionSuccess()
                                      : testing::AssertionFailure() << result.dump(1);
}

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

const FileSet in_c = {{"area.h", "int area(int w, int h);\nint edge(const int* p);\n"},
                      {"area.c",
                       "#include <math.h>\n#include \"area.h\"\n"
                       "int area(int w, int h) { int new = w; return sqrt(new * w) * h; }\n"
                       "int edge(const int* p) { return *p; }\n"},
                      {"main.c",
                       "#include <stdio.h>\n#include \"area.h\"\n"
                       "int main(void) { printf(\"%d\\n\", area(2, 3)); return 0; }\n"}};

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
