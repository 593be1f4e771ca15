#include <gtest/gtest.h>

#include "harness/source/definitions.hpp"
#include "harness/source/file_kinds.hpp"
#include "harness/source/includes.hpp"
#include "harness/source/lexing.hpp"
#include "harness/source/source_tree.hpp"

namespace gradekit {
namespace {

TEST(SourceTree, AViewHoldsWhatAFileCouldRead) {
  const SourceTree tree({{"a.cpp", "#define NEXT \"b.hpp\"\n#include NEXT\n// see c.cpp\n"},
                         {"include/b.hpp", "asm(\".incbin \\\"d.bin\\\"\");"},
                         {"c.cpp", ""},
                         {"d.bin", ""}});
  const FileSet view = tree.view_of("a.cpp");
  EXPECT_EQ(view.size(), 3U);
  EXPECT_FALSE(view.contains("c.cpp"));
}

TEST(Includes, AreFoundInCodeAlone) {
  EXPECT_EQ(included_names("/* a */ #  include <a.h>\n// #include <b.h>\n/*\n#include <c.h>\n*/\n"
                           "auto text = R\"(\n#include <d.h>\n)\";\n#include\"e f.h\" // e\n"
                           "#include NAME\n#include <unclosed\n"),
            (std::vector<std::string>{"a.h", "e f.h"}));
}

TEST(Lexing, AQuoteSeparatesDigitsOnlyInANumber) {
  EXPECT_EQ(words_of(bare_code("case'{': f(u8'x', 1'000'000, 0xa'b); g")),
            (std::vector<std::string>{"case", "f", "u8", "1", "000", "000", "0xa", "b", "g"}));
}

TEST(Includes, AreRewrittenInPlace) {
  const auto change = [](IncludeLine& line) {
    if (line.name == "A.h") {
      line = {.name = "src/a.h"};
    }
  };
  EXPECT_EQ(rewrite_includes("/* x */#include <A.h> // y\n#include <map>", change),
            "/* x */#include \"src/a.h\" // y\n#include <map>");
}

TEST(Definitions, AreToldFromCallsAndDeclarations) {
  EXPECT_TRUE(defines_function("int\nmain (int n = f(1))\n{", "main"));
  EXPECT_TRUE(defines_function("Stack::Stack() : m_size(0) {}", "Stack"));
  EXPECT_TRUE(defines_function("bool operator==(A, A) noexcept {", "operator"));
  for (const char* text : {"int f();", "if (f(1)) {", "// int f() {}", "x = f(1) + A{2};"}) {
    EXPECT_FALSE(defines_function(text, "f")) << text;
  }
  EXPECT_EQ(rename_in_code("read(a.read, std::read, \"read\", reads)", "read", "x"),
            "x(a.read, std::read, \"read\", reads)");
  EXPECT_EQ(rename_in_code("#include <sys/n.h>\nn;\n#define N n\n", "n", "x"),
            "#include <sys/n.h>\nx;\n#define N x\n");
  for (const char* text : {"union A {};", "struct alignas(8) A {};", "typedef struct {} A;"}) {
    EXPECT_TRUE(defines_class(text, "A")) << text;
  }
  EXPECT_FALSE(defines_class("struct A;\nstruct B : A {};", "A"));
}

TEST(FileKinds, GoByTheEndingInEitherCase) {
  EXPECT_TRUE(is_source_name("src/Main.CPP"));
  EXPECT_TRUE(is_header_name("list.tpp"));
  EXPECT_FALSE(is_code_name("a.cpp/notes"));
  EXPECT_FALSE(is_code_name("main.cpp.txt"));
}

TEST(EnclosingFunction, LooksThroughNamespacesClassesAndBlocks) {
  const std::string text = R"(namespace n {
struct A {
  int get() const { return 1; }
  int m_x;
};
std::vector<int> A::all(int a)
{
  if (a) { // }
    other();
  }
}
int global;
})";
  const std::vector<std::string> expected = {"",    "",    "get", "",    "", "", "all",
                                             "all", "all", "all", "all", "", ""};
  for (std::size_t i = 0; i < expected.size(); ++i) {
    EXPECT_EQ(enclosing_function(text, static_cast<int>(i) + 1), expected[i]) << "line " << i + 1;
  }
}

}  // namespace
}  // namespace gradekit
