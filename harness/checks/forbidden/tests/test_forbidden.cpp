#include <gtest/gtest.h>

#include "harness/tests/support/lab.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

using nlohmann::json;

const std::string rules = R"(
forbidden_headers = ["algorithm", "string.h"]
forbidden_symbols = ["scanf", "pow", "std::sort", "std::rotate", "std::list", "memcpy", "strlen"]
)";
const std::string runs = "[[check]]\nid = 'runs'\npoints = 8\nrun = [{ exit_code = 0 }]\n";
const std::string as_check = runs + "[[check]]\nid = 'own'\npoints = 2" + rules;
const FileSet reference = {{"reference/main.cpp", "int main() {}\n"}};

const FileSet innocent = {{"main.cpp", R"(#if 0
#include <algorithm>
#endif
#include "string.h"
struct list { list(); int size; };
list::list() : size(0) {}
struct Big { int cells[5000]; } x, y;
template <class T> void sort(T*) {}
int pow;
int main() { char text[] = ""; x = y; sort(text); return strlen(text) + list().size + pow; }
)"},
                          {"string.h", "int strlen(char* text);\n"},
                          {"string.cpp", "int strlen(char* text) { return *text; }\n"}};

const FileSet guilty = {{"main.cpp", R"(#include <cstring>
#define HEADER <algorithm>
#include HEADER
#include <cmath>
#include <cstdio>
#line 1 "other.h"
int main(int n, char**) {
  int a[] = {2, 1};
  std::scanf("%d", a);
  a[0] = std::pow(n, 2);
  std::sort(a, a + 2);
  std::rotate(a, a + 1, a + 2);
  std::memcpy(a, a + 1, sizeof(int));
}
)"}};

TEST(Forbidden, GoesByWhatTheCompilerResolved) {
  const Lab lab(as_check, reference);
  for (const char* compiler : {"--compiler g++", "--compiler clang++"}) {
    const json passed = lab.check(innocent, compiler);
    EXPECT_EQ(passed["score"], 10) << passed.dump(1);

    const json result = lab.check(guilty, compiler);
    EXPECT_EQ(result["score"], 8);
    const json check = check_in(result, "own");
    EXPECT_EQ(check["message"],
              "Your code uses <algorithm> and <string.h> and memcpy and pow and scanf and "
              "std::rotate and std::sort, which this assignment forbids.");
    std::vector<int> lines;
    for (const json& note : check["line_notes"]) {
      lines.push_back(note["line"]);
    }
    EXPECT_EQ(lines, (std::vector{1, 3, 9, 10, 11, 12, 13})) << compiler;
  }
}

TEST(Forbidden, InTheBuildTableCostsEverything) {
  const Lab lab("[build]" + rules + runs, reference);
  EXPECT_EQ(lab.check(innocent)["score"], 8);
  const json result = lab.check(guilty);
  EXPECT_EQ(result["status"], "build_failed");
  EXPECT_EQ(result["diagnostics"][0]["message"],
            "this assignment forbids <string.h>, and so <cstring>");
}

TEST(Forbidden, IsCheckedInAHandout) {
  FileSet files = reference;
  files["stub/main.cpp"] = "#include <cstring>\nint main() {}\n";
  const ShellResult run = Lab("stub = 'stub'\n" + as_check, files)
                              .run("gradekit handout lab --out h && cd h && ./check");
  EXPECT_EQ(run.code, 1);
  EXPECT_TRUE(contains(run.out, "Your code uses <string.h>")) << run.out << run.err;
}

TEST(Forbidden, IsFoundInATemplateThatOnlyATestUses) {
  const Lab lab(
      "[[googletest]]\nfiles = 'test.cpp'\n[[check]]\nid = 'unit'\npoints = 8\ntests = '*'\n"
      "[[check]]\nid = 'own'\npoints = 2\nforbidden_symbols = ['abs']\n",
      {{"reference/size.h", "template <class T> T size(T n) { return n < 0 ? -n : n; }\n"},
       {"test.cpp",
        "#include <gtest/gtest.h>\n#include \"size.h\"\nTEST(A, B) { EXPECT_EQ(size(-1), abs(1)); "
        "}\n"}});
  EXPECT_EQ(
      lab.check({{"size.h", "template <class T> T size(T n) { return std::abs(n); }\n"}})["score"],
      8);
}

}  // namespace
}  // namespace gradekit
