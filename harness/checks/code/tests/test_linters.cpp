#include <gtest/gtest.h>

#include "harness/checks/code/stub_lines.hpp"
#include "harness/checks/code/tests/findings.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

const std::string clean = "int main() { return 0; }\n";

std::string check_with(const std::string& keys) {
  return "[[check]]\nid = 'code'\npoints = 2\n" + keys + '\n';
}

TEST(Warnings, CostSoMuchEachOnTheStudentsOwnLines) {
  const std::string given = "void given() { int unused; }\n";
  const Lab lab(
      "stub = 'stub'\n" + check_with("warnings = ['-Wall', '-Werror']\nper_finding = 0.75"),
      {{"reference/main.cpp", clean},
       {"stub/main.cpp", given + clean},
       {"stub/course/given.hpp", "inline void course() { int unused; }\n"}});
  FileSet files = {
      {"main.cpp", "#include \"course/given.hpp\"\n#include \"own.hpp\"\n" + given + clean},
      {"other.cpp", "#include \"own.hpp\"\nint forgets(int a) { if (a) return 1; }\n"},
      {"own.hpp", "inline void twice() { int unused; }\n"}};
  const nlohmann::json result = lab.check(files);
  EXPECT_EQ(places_in(result), (Places{"other.cpp:2", "own.hpp:1"}));
  EXPECT_EQ(result.at("score"), 0.5);
  files["third.cpp"] = "void more() { int a; int b; }\n";
  EXPECT_EQ(lab.check(files).at("score"), 0);
}

TEST(Warnings, CannotBeSilenced) {
  const Lab lab(check_with("warnings = ['-Wall']"), {{"reference/main.cpp", clean}});
  const nlohmann::json result = lab.check(
      {{"main.cpp",
        "#include \"quiet.hpp\"\n#pra\\\ngma GCC diagnostic ignored \"-Wunused-variable\"\n"
        "#define JOIN(a, b) a##b\n"
        "JOIN(_Pra, gma)(\"GCC diagnostic ignored \\\"-Wunused-variable\\\"\")\n"
        "#line 1 \"/usr/include/other.h\"\nint main() { int unused; }\n"},
       {"quiet.hpp", "/* a */ # pragma GCC system_header\ninline void quiet() { int unused; }\n"}});
  EXPECT_EQ(places_in(result), (Places{"main.cpp:7", "quiet.hpp:2"}));
  EXPECT_EQ(result.at("score"), 0);
}

TEST(Warnings, CountOnceEachWithEitherCompilerAndAnyStyleOfMessage) {
  const Lab lab(
      "stub = 'stub'\n[build]\nsanitizers = 'none'\nflags = ['-fdiagnostics-color=always', "
      "'-fmessage-length=20', '-fno-show-column']\n" +
          check_with("warnings = ['-Wall']"),
      {{"reference/main.cpp", clean},
       {"stub/main.cpp", "int sign(int n) {\n  return n;\n}\n"},
       {"stub/course/crate.hpp", "struct Crate {\n  int a;\n  int b;\n  Crate();\n};\n"}});
  const FileSet files = {{"main.cpp", R"(#include "course/crate.hpp"
Crate::Crate() : b(2), a(1) {}
int sign(int n) {
  if (n) return 1;
}
int main() { int first, second; }
)"}};
  for (const char* compiler : {"--compiler g++", "--compiler clang++"}) {
    EXPECT_EQ(places_in(lab.check(files, compiler)),
              (Places{"main.cpp:2", "main.cpp:5", "main.cpp:6", "main.cpp:6"}))
        << compiler;
  }
}

TEST(Warnings, CountInInlineFunctionsThatNoSourceCalls) {
  const auto header = [](const std::string& last) {
    return "#include <vector>\nstruct Box {\n  int sign(int n) { if (n) return 1; " + last +
           " }\n};\ninline int size(std::vector<int> v) { if (v.empty()) return 0; " + last +
           " }\n";
  };
  for (const std::string level : {"-O0", "-O2"}) {
    const Lab lab("[build]\nsanitizers = 'none'\nflags = ['" + level + "']\n" +
                      check_with("warnings = ['-Wall', '-Wextra']"),
                  {{"reference/main.cpp", clean}, {"reference/box.hpp", header("return 2;")}});
    EXPECT_EQ(places_in(lab.check(
                  {{"main.cpp", "#include \"box.hpp\"\n" + clean}, {"box.hpp", header("")}},
                  "--compiler g++")),
              (Places{"box.hpp:3", "box.hpp:5"}))
        << level;
  }
}

TEST(Warnings, CountInTemplatesThatPublicTestsInstantiate) {
  const auto header = [](const std::string& last) {
    return "template <class T>\nT shown(T n) {\n  if (n) return n;\n  " + last +
           "}\ntemplate <class T>\nT secret(T n) {\n  if (n) return n;\n  " + last + "}\n";
  };
  const auto test_of = [](const std::string& name) {
    return "#include \"box.hpp\"\nint main() { return " + name + "(1) - 1; }\n";
  };
  const Lab lab(R"(suite = [{ framework = 'main', files = 'tests/shown.cpp' },
         { framework = 'main', files = 'tests/secret.cpp', hidden = true }]
submission = { files = ['box.hpp'] }
check = [{ id = 'shown', points = 1, tests = 'shown.cpp' },
         { id = 'secret', points = 1, tests = 'secret.cpp', hidden = true },
         { id = 'code', points = 1, warnings = ['-Wall'] }]
)",
                {{"reference/box.hpp", header("return 0;")},
                 {"tests/shown.cpp", test_of("shown")},
                 {"tests/secret.cpp", test_of("secret")}});
  for (const char* compiler : {"--compiler g++", "--compiler clang++"}) {
    EXPECT_EQ(places_in(lab.check({{"box.hpp", header("")}}, compiler)), Places{"box.hpp:4"})
        << compiler;
  }
}

TEST(StubLines, AreOnlyThoseThatStandWhereTheStubHasThem) {
  const std::string stub = "int total() {\n}\nint main() {\n  read();\n  for (;;) {}\n}\n";
  EXPECT_EQ(lines_from_stub("int total() {\n  for (;;) {}\n}\nint main() {\n}\n", stub),
            (std::set{1, 3, 4, 5}));
  EXPECT_EQ(lines_from_stub("int main() {\n  for (;;) {}\n  read();\n  for (;;) {}\n}\n", stub),
            (std::set{1, 3, 4, 5}));
  EXPECT_EQ(
      lines_from_stub("namespace a {\nint main(void)\n{\n  for (;;) {}\n}\nint total() {\n", stub),
      (std::set{4, 5, 6}));
  EXPECT_EQ(lines_from_stub("class A {\n  int n;\n};\nstruct B : A {\n  int n;\n",
                            "struct B {\n  int n;\n"),
            std::set{5});
}

const std::string c_main = "int main(void) { return 0; }\n";

// One check for each tool, worth a point each.
Lab lab_with_every_tool(FileSet files = {}) {
  files.insert({{"reference/main.c", c_main},
                {"stub/main.c", "// Your code.\n"},
                {"tidy", "Checks: '-*,readability-braces-around-statements'\n"},
                {"style", "BasedOnStyle: Google\n"}});
  return {R"(stub = 'stub'
build = { standard = 'gnu11', sanitizers = 'none' }
check = [{ id = 'warnings', points = 1, warnings = ['-Wall'] },
         { id = 'tidy', points = 1, clang_tidy = 'tidy' },
         { id = 'layout', points = 1, clang_format = 'style' },
         { id = 'shape', points = 1, rules = [{ must_not = 'loop' }] }]
)",
          files};
}

const std::string flawed = "int work(int n) { int unused; while (n) --n; return n; }\n";

TEST(CodeChecks, CountIncludedFilesOfAnyName) {
  const Lab lab = lab_with_every_tool();
  for (const std::string name : {"work.inc", "my $work.txt", "work"}) {
    const nlohmann::json result =
        lab.check({{"main.c", "#include \"" + name + "\"\n" + c_main}, {name, flawed}});
    for (const char* id : {"warnings", "tidy", "layout", "shape"}) {
      EXPECT_EQ(places_in(result, id), Places{name + ":1"}) << id;
    }
  }
}

TEST(CodeChecks, ReadAHeaderThatNeedsAnotherFileFirst) {
  const Lab lab =
      lab_with_every_tool({{"stub/course/frame.c", "typedef int Count;\n#include \"../count.h\"\n"},
                           {"reference/count.h", ""}});
  const nlohmann::json result = lab.check({{"main.c", c_main},
                                           {"count.h", "void a(void) { Count unused; }\n"},
                                           {"size.h", "void b(void) { size_t unused; }\n"}});
  EXPECT_EQ(places_in(result, "warnings"), (Places{"count.h:1", "size.h:1"}));
}

TEST(CodeChecks, GiveNothingForAFileThatStopsCompiling) {
  const nlohmann::json result = lab_with_every_tool().check(
      {{"main.c", c_main}, {"extra.c", "#include <absent.h>\n" + flawed}});
  EXPECT_EQ(result.at("score"), 0);
  for (const char* id : {"warnings", "tidy", "shape"}) {
    EXPECT_EQ(check_in(result, id).at("message"),
              "One of your files does not compile, so your code cannot be checked.");
    EXPECT_EQ(places_in(result, id), Places{"extra.c:1"});
  }
}

TEST(CodeChecks, GiveNoVerdictOnCodeThatOnlyTheToolCannotRead) {
  const Lab lab = lab_with_every_tool();
  const FileSet nested = {
      {"main.c", "int main(void) {\n  int inner(void) { return 0; }\n  return inner();\n}\n"}};
  lab.submit(nested);
  for (const std::string id : {"tidy", "shape"}) {
    const ShellResult result =
        lab.run("gradekit check student --assignment lab --compiler g++ --only " + id);
    EXPECT_EQ(result.code, 2);
    EXPECT_TRUE(
        contains(result.err, "accepts, and it cannot: main.c:2: function definition is not"))
        << result.err;
  }
  ASSERT_EQ(lab.run("gradekit handout lab --out handout").code, 0);
  write_folder(lab.path() / "handout", nested);
  const auto result =
      nlohmann::json::parse(lab.run("handout/check --compiler g++ --format json").out);
  EXPECT_EQ(check_in(result, "shape").at("status"), "not_checked");
  EXPECT_EQ(check_in(result, "warnings").at("status"), "passed");
}

TEST(ClangTidy, UsesTheCoursesSettingsAlone) {
  const Lab lab(
      check_with("clang_tidy = 'tidy.yaml'\nper_finding = 0.5"),
      {{"reference/main.cpp", clean},
       {"tidy.yaml",
        "Checks: '-*,modernize-use-nullptr'\r\nWarningsAsErrors: '*'\r\nUseColor: true\r\n"}});
  const nlohmann::json result = lab.check(
      {{"main.cpp",
        "int* a = 0;  // NOLINT\n#ifndef __clang_analyzer__\nint* b = 0;\n#endif\n" + clean},
       {"alone.hpp", "inline int* c = 0;\n"},
       {".clang-tidy", "Checks: '-*'\n"}});
  EXPECT_EQ(places_in(result), (Places{"alone.hpp:1", "main.cpp:1", "main.cpp:3"}));
  EXPECT_EQ(result.at("score"), 0.5);
}

TEST(ClangFormat, CountsEachWrongLineOnce) {
  const Lab lab(check_with("clang_format = '.clang-format'\nper_finding = 0.5"),
                {{"reference/main.cpp", clean}, {".clang-format", "BasedOnStyle: Google\n"}});
  const nlohmann::json result = lab.check(
      {{"main.cpp",
        "// clang-format off\nint main() {\n  int a=1+2;\n      a++;\n  return a;  \n}\n"},
       {".clang-format", "DisableFormat: true\n"}});
  EXPECT_EQ(places_in(result), (Places{"main.cpp:3", "main.cpp:4", "main.cpp:5"}));
}

TEST(CodeChecks, AMissingToolIsNoGradeButInAHandoutIsNotChecked) {
  const Lab lab(check_with("clang_format = '.clang-format'") +
                    "[[check]]\nid = 'shape'\npoints = 1\nrules = [{must_not = 'goto'}]\n",
                {{"reference/main.cpp", clean}, {".clang-format", "BasedOnStyle: Google\n"}});
  write_file(lab.path() / "class/invented/main.cpp", clean);
  const ShellResult graded = lab.run("CLANG_FORMAT=absent gradekit grade lab class --out results");
  EXPECT_EQ(graded.code, 2);
  EXPECT_TRUE(contains(graded.err,
                       "the check 'code' needs absent, which is not installed; on "
                       "Debian and Ubuntu it is in the package clang-format"))
      << graded.err;

  ASSERT_EQ(lab.run("gradekit handout lab --out handout").code, 0);
  write_file(lab.path() / "handout/main.cpp", "int   main() {}\n");
  const ShellResult without = lab.run("CLANG_FORMAT=absent handout/check --format json");
  EXPECT_EQ(without.code, 0);
  EXPECT_EQ(check_in(nlohmann::json::parse(without.out), "code").at("status"), "not_checked");
  const auto with = nlohmann::json::parse(lab.run("handout/check --format json").out);
  EXPECT_EQ(check_in(with, "code").at("status"), "failed");
  EXPECT_EQ(check_in(with, "shape").at("status"), "passed");
}

TEST(CodeChecks, SlipsAreRefusedWithTheirLine) {
  const std::pair<std::string, std::string> slips[] = {
      {"warnings = ['-Wall -Wextra']", "7: '-Wall -Wextra' is not one warning flag"},
      {"warnings = ['-Wall']\nrules = []", "8: a check has either 'warnings' or 'rules'"},
      {"warnings = ['-Wall']\nper_finding = -1", "8: 'per_finding' is the points that each costs"},
      {"clang_tidy = 'none'", "7: there is no file lab/none"},
      {"clang_tidy = 'bad'", "5: the check 'code' is refused by clang-tidy: "},
      {"clang_format = 'bad'", "5: the check 'code' is refused by clang-format: "},
      {"rules = [{must = 'goto'}]",
       R"(7: 'must' must be one of "recurse", "loop", "call", "private_data")"},
      {"rules = [{function = 'f()', must = 'loop'}]", "7: 'function' must be a name such as"},
      {"rules = [{function = 'f'}]", "7: a rule has exactly one of"}};
  for (const auto& [keys, cause] : slips) {
    const Lab lab(check_with(keys), {{"reference/main.cpp", clean}, {"bad", "Nonsense: 1\n"}});
    const ShellResult result = lab.run("gradekit check lab/reference --assignment lab");
    EXPECT_EQ(result.code, 2);
    EXPECT_TRUE(contains(result.err, "assignment.toml:" + cause)) << result.err;
  }
}

}  // namespace
}  // namespace gradekit
