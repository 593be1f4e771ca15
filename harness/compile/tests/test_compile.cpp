#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <algorithm>

#include "harness/compile/precompiler.hpp"
#include "harness/compile/roles.hpp"
#include "harness/toolchain/diagnostics.hpp"
#include "harness/toolchain/symbols.hpp"

namespace gradekit {
namespace {

RC_GTEST_PROP(Symbols, ADamagedObjectHasNone, (const std::string& rest)) {
  RC_ASSERT(read_symbols("\177ELF\2" + rest).defined.empty());
}

Headers leading(const std::string& source, const std::string& header = "") {
  return leading_headers(SourceTree({{"a.cpp", source}, {"a.hpp", header}}), "a.cpp");
}

TEST(Precompiling, TakesOnlyWhatAFileStartsWith) {
  const std::string source = "#include \"a.hpp\"\n#include <map>\n// #include <set>\n";
  EXPECT_EQ(leading(source, "#ifndef A\n#define A\n#include <array>\n#endif\n"),
            (Headers{"array", "map"}));
  EXPECT_EQ(leading(source, "#pragma once\n#include <array>\nint a;\n"), Headers{"array"});
  EXPECT_EQ(leading(source, "#ifndef A\n#define A\n#endif\n#if 0\n#endif\n"), Headers{});
  EXPECT_EQ(leading("#ifdef DEBUG\n#include <map>\n#endif\n#include <set>\n"), Headers{});
  EXPECT_EQ(leading("#include <set>\n#define int long\n#include <map>\n"), Headers{"set"});
  EXPECT_EQ(leading("auto text = R\"(\n#include <map>\n)\";\n"), Headers{});
}

TEST(Precompiling, GoesPastCodeButNoMacroWhereItDecidesNothing) {
  const SourceTree tree({{"a.cpp",
                          "#include \"a.hpp\"\n#include \"a.hpp\"\n#include <map>\n"
                          "#include <gtest/gtest.h>\n#define int long\n#include <array>\n"},
                         {"a.hpp", "#pragma once\n#include <set>\n#include <map>\nint a();\n"}});
  EXPECT_EQ(leading_headers(tree, "a.cpp", Preloading::past_code),
            (Headers{"gtest/gtest.h", "map", "set"}));
}

TEST(Roles, GoByWhatAFileHoldsAndNeverByItsName) {
  BuildRules rules;
  rules.course = {{"cases.h", "#define CASE(f) void f()\n#define PLUGIN(f) void f()\n"}};
  rules.student_tests = {"graded.cpp"};
  rules.test_signs = {{{"tests/given.cpp", "int main() {}"}}, {"PLUGIN"}};
  const std::map<std::string, std::pair<std::string, Role>> cases = {
      {"cases.h", {"", Role::course}},
      {"src/graded.cpp", {"", Role::graded_test}},
      {"given.cpp", {"int main() {}", Role::test}},
      {"lib/catch.hpp", {"", Role::framework}},
      {"start.cpp", {"#define CATCH_CONFIG_MAIN\n#include \"lib/catch.hpp\"\n", Role::test}},
      {"a.cpp", {"#include \"lib/catch.hpp\"\nTEST_CASE(\"a\") {}\n", Role::test}},
      {"b.cpp", {"#include \"cases.h\"\nCASE(b) {}\n", Role::test}},
      {"c.cpp", {"#include \"cases.h\"\nPLUGIN(c) {}\n", Role::solution}},
      {"d.cpp",
       {"#include \"doctest.h\"\n#ifdef MINE\nTEST_CASE(\"d\") {}\n#endif\n", Role::solution}},
      {"doctest.h", {"", Role::solution}},
      {"tests/test_e.cpp", {"#define TEST(f) int f()\nTEST(e) { return 1; }\n", Role::solution}},
  };
  FileSet files;
  Roles expected;
  for (const auto& [path, one] : cases) {
    std::tie(files[path], expected[path]) = one;
  }
  EXPECT_EQ(roles_of(files, rules), expected);
}

TEST(Symbols, HaveTheNamesThatProgrammersUse) {
  EXPECT_EQ(qualified_name("_ZSt4sortIPiEvT_S1_"), "std::sort");
  EXPECT_EQ(qualified_name("_ZNKSt6vectorIiSaIiEEixEm"), "std::vector::operator");
  EXPECT_EQ(qualified_name("_Znam"), "operator new[]");
  EXPECT_EQ(last_name("_ZN5StackD2Ev"), "Stack");
  EXPECT_EQ(last_name("_ZlsRSoRK5Point"), "operator");
}

TEST(Diagnostics, ShowsAnInvisibleCharacter) {
  const auto found =
      read_diagnostics("./a.cpp:4:3: error: '\u200Bint' was not declared\n    4 | \u200Bint n;\n",
                       [](const std::string&) { return true; });
  ASSERT_EQ(found.size(), 1U);
  EXPECT_EQ(found[0].message, "'\\u200Bint' was not declared");
  EXPECT_EQ(found[0].excerpt, "    4 | \\u200Bint n;");
}

TEST(Diagnostics, ReadsClangsLog) {
  const auto found = read_diagnostics(
      "In file included from ./a.cpp:1:\n"
      "/usr/include/ops.h:45:23: error: invalid operands\n"
      "      { return *left < *right; }\n"
      "./a.cpp:9:8: note: in instantiation of 'std::sort' requested here\n"
      "./a.cpp:12:3: error: expected expression\n  x = ;\n      ^\n2 errors generated.\n",
      [](const std::string& file) { return file == "a.cpp"; });
  ASSERT_EQ(found.size(), 2U);
  EXPECT_EQ(found[0].location.line, 9);
  EXPECT_EQ(found[0].excerpt, "");
  EXPECT_EQ(found[1].excerpt, "  x = ;\n      ^");
}

TEST(Messages, AreTheSameInColourAndWithoutColumns) {
  for (const char* log :
       {"./v:2.c:7:3: warning: a: error: b [-Wname]\n", "v:2.c:7: warning: a: error: b [-Wname]\n",
        "\033[1mv:2.c:7:3: \033[0;1;35m\033[Kwarning: \033[0ma: error: b "
        "[\033]8;;link\a-Wname\033]8;;\033\\]\033[m\n"}) {
    const auto found = read_messages(log);
    ASSERT_EQ(found.size(), 1U) << log;
    EXPECT_FALSE(found[0].is_error());
    EXPECT_EQ(found[0].location.file, "v:2.c");
    EXPECT_EQ(found[0].location.line, 7);
    EXPECT_EQ(found[0].text, "a: error: b");
    EXPECT_EQ(found[0].option, "-Wname");
  }
}

TEST(Messages, InSeveralPartsAreOne) {
  const auto found = read_messages(
      "a.hpp:3:7: warning: 'b' will be initialized after [-Wreorder]\n"
      "a.hpp:2:7: warning:   'int a' [-Wreorder]\n"
      "a.cpp:4:3: warning:   when initialized here [-Wreorder]\n");
  ASSERT_EQ(found.size(), 1U);
  EXPECT_EQ(found[0].text, "'b' will be initialized after 'int a' when initialized here");
  EXPECT_EQ(found[0].location.file, "a.cpp");
}

TEST(Messages, AreNotFoundInQuotedCode) {
  const auto found = read_messages(
      "a.c:1:5: warning: unused [-Wunused]\nint a; // b.c:9:1: error: not so\n    ^\n"
      "a.c:2:5: warning: unused [-Wunused]\n    2 | int b; // b.c:9:1: error: not so\n");
  ASSERT_EQ(found.size(), 2U);
  EXPECT_EQ(found[0].excerpt.size(), 2U);
  EXPECT_EQ(found[1].location.line, 2);
}

RC_GTEST_PROP(Messages, AreReadFromAnyLog, ()) {
  const auto pieces = rc::gen::element<std::string>(": ", ":", "7", "\n", " ", "\033", "[", "]",
                                                    "^", "error: ", "note: ", "warning: ", "from ");
  std::string log;
  for (const std::string& piece : *rc::gen::container<std::vector<std::string>>(pieces)) {
    log += piece;
  }
  RC_ASSERT(std::ssize(read_messages(log)) <= 1 + std::ranges::count(log, '\n'));
}

}  // namespace
}  // namespace gradekit
