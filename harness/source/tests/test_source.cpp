#include <gtest/gtest.h>

#include "harness/source/file_kinds.hpp"
#include "harness/source/includes.hpp"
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

TEST(Includes, AreRewrittenInPlace) {
  const auto change = [](IncludeLine& line) {
    if (line.name == "A.h") {
      line = {.name = "src/a.h"};
    }
  };
  EXPECT_EQ(rewrite_includes("/* x */#include <A.h> // y\n#include <map>", change),
            "/* x */#include \"src/a.h\" // y\n#include <map>");
}

TEST(FileKinds, GoByTheEndingInEitherCase) {
  EXPECT_TRUE(is_source_name("src/Main.CPP"));
  EXPECT_TRUE(is_header_name("list.tpp"));
  EXPECT_FALSE(is_code_name("a.cpp/notes"));
  EXPECT_FALSE(is_code_name("main.cpp.txt"));
}

}  // namespace
}  // namespace gradekit
