#include <fmt/core.h>
#include <gtest/gtest.h>

#include "harness/checks/memory/suspects.hpp"

namespace gradekit {
namespace {

// "name:line", with a '!' for those that are likely.
std::string found_in(const std::string& code, const std::string& interface = "") {
  std::string list;
  for (const Suspect& suspect : find_suspects({{"a.cpp", code}}, interface)) {
    list +=
        fmt::format("{}:{}{} ", suspect.name, suspect.location.line, suspect.is_likely ? "!" : "");
  }
  return list;
}

std::string filled(const std::string& name, const std::string& code, Filling filling) {
  const FileSet files = {{name, code}};
  return with_values(files, find_suspects(files, ""), filling).at(name);
}

TEST(Suspects, AreDeclarationsWithoutAValue) {
  EXPECT_EQ(found_in("int global;\n"
                     "int f(int parameter) {\n"
                     "  int a = g(1, 2), b, c[3];  // int comment;\n"
                     "  static int calls; std::string text; Node* next;\n"
                     "  for (unsigned long i; i < 3; ++i) { double d{}; }\n"
                     "  return *next;\n"
                     "}\n"),
            "b:3 c:3! next:4 i:5 ");
}

TEST(Suspects, AreLikelyIfAConstructorForgetsThem) {
  EXPECT_EQ(found_in("class A : public B<int> {\n"
                     " public:\n"
                     "  A() : listed(1), braced{2} { reset(); }\n"
                     "  void reset() { later = 0; }\n"
                     "  void other() { forgotten = 1; }\n"
                     " private:\n"
                     "  int listed, braced, later, forgotten;\n"
                     "};\n"
                     "struct Plain { int x; };\n"
                     "struct Listed { int y; };\n",
                     "GRADEKIT_CLASS(Listed)"),
            "listed:7 braced:7 later:7 forgotten:7! x:9 y:10! ");
}

TEST(Suspects, IncludeAllocationsWithoutAValue) {
  const std::string code =
      "void f() { p = new int[n[0]]; q = new int[3](); r = new int{1}; s = new std::string;\n"
      "t = (int*)malloc(4); g(new Node*[2]); }";
  EXPECT_EQ(found_in(code), "p:1! t:2! :2! ");
  EXPECT_EQ(filled("a.cpp", code, Filling::zero),
            "void f() { p = new int[n[0]](); q = new int[3](); r = new int{1}; s = new "
            "std::string;\nt = (int*)calloc(1, 4); g(new Node*[2]()); }");
}

TEST(Suspects, GetAValueThatSuitsTheirType) {
  EXPECT_EQ(filled("a.cpp", "void f() { int a; bool b; }", Filling::large),
            "void f() { int a = (__typeof__(a))1431655765L; bool b = (__typeof__(b))16843009L; }");
  // C has no way to give a member a value.
  EXPECT_EQ(filled("a.c", "struct s { int a; };", Filling::zero), "struct s { int a; };");
}

}  // namespace
}  // namespace gradekit
