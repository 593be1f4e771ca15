#include <gtest/gtest.h>

#include "harness/checks/memory/tests/memory_labs.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

constexpr const char* with_memory = R"(
[[check]]
id = "secret"
points = 2
hidden = true
run = [{ input = "4242\n", output = "4242\n" }]
[[check]]
id = "memory"
points = 2
memory_errors = true
)";

TEST(MemoryErrors, CostTheirOwnCheckAlone) {
  const Lab lab = lab_of(std::string(largest) + with_memory);
  EXPECT_EQ(lab.check(solution(set))["score"], 10);
  for (const char* slip : {"int* p = new int[2](); delete p;",
                           "int* p = new int[2](); p[best % 1 + 2] = 1; delete[] p;",
                           "for (int i = 0; i < 50; ++i) { int* volatile p = new int(1); }"}) {
    const auto result = lab.check(solution(set, slip));
    EXPECT_EQ(result["score"], 8) << slip;
    EXPECT_EQ(check_in(result, "memory")["status"], "failed") << slip;
    EXPECT_EQ(check_in(result, "memory")["line"], 5) << slip;
  }
}

TEST(MemoryErrors, IncludeALocalThatIsUsedAfterItsFunctionReturned) {
  const Lab lab = lab_of(std::string(largest) + with_memory);
  const std::string use =
      "struct Own { [[gnu::noinline]] static int* at() { int n = 0; int* volatile p = &n; return "
      "p; } };"
      " volatile int read = *Own::at();";
  for (const char* compiler : {"--compiler g++", "--compiler clang++"}) {
    const auto result = lab.check(solution(set, use), compiler);
    EXPECT_EQ(result["score"], 8) << compiler;
    EXPECT_EQ(check_in(result, "memory")["line"], 5) << compiler;
    EXPECT_TRUE(contains(check_in(result, "memory").dump(), "after its life had ended"));
  }
}

FileSet with_map(const std::string& code) {
  FileSet files = solution(set, code);
  files["main.cpp"] = replace_all(files["main.cpp"], "<cstdio>\nint main() {\n",
                                  "<cstdio>\n#include <map>\nint main() { ");
  return files;
}

TEST(MemoryErrors, IncludeAnIteratorThatMovesOnFromAnErasedNode) {
  const Lab lab = lab_of(std::string(largest) + with_memory);
  const std::string start =
      "std::map<int, int> m = {{1, 1}, {2, 2}, {3, 3}}; for (auto it = m.begin(); it != m.end();) ";
  for (const char* compiler : {"--compiler g++", "--compiler clang++"}) {
    const auto result =
        lab.check(with_map(start + "{ if (it->first == 1) m.erase(it); ++it; }"), compiler);
    EXPECT_EQ(check_in(result, "memory")["status"], "failed") << result;
    EXPECT_EQ(check_in(result, "memory")["line"], 5) << result;
  }
  EXPECT_EQ(lab.check(with_map(start + "it = m.erase(it);"))["score"], 10);
}

TEST(MemoryErrors, NameTheOwnerOfBlocksThatPointToEachOther) {
  const auto result = lab_of(std::string(largest) + with_memory)
                          .check(with_map("auto* volatile m = new std::map<int, int>;\nfor (int i "
                                          "= 0; i < 9; ++i) (*m)[i] = 1;\nm = nullptr;"));
  EXPECT_EQ(check_in(result, "memory")["line"], 5) << result;
}

TEST(MemoryErrors, HaveTheirLineInAHeaderThatATestStartsWith) {
  const auto header = [](const std::string& release) {
    return "struct Box {\n  int take() {\n    int* volatile p = new int(1);\n    " + release +
           "\n    return *p;\n  }\n};\n";
  };
  const Lab lab(
      "suite = [{ framework = 'main', files = 'test.cpp' }]\n"
      "check = [{ id = 'take', points = 1, tests = '*' }]\n",
      {{"reference/box.h", header("")},
       {"test.cpp", "#include \"box.h\"\nint main() { return Box().take() - 1; }\n"}});
  const auto check = check_in(lab.check({{"box.h", header("delete p;")}}), "take");
  EXPECT_EQ(check["file"], "box.h");
  EXPECT_EQ(check["line"], 5);
}

TEST(MemoryErrors, NameAStaticFunctionThatWasInlined) {
  const FileSet files = {
      {"main.cpp",
       "#include <cstdio>\nstatic int add(int n) {\n  return n + 2147483647;\n}\n"
       "int main() { std::printf(\"%d\", add(std::getchar())); }\n"}};
  const std::string message = check_in(lab_of(largest).check(files), "largest")["message"];
  EXPECT_TRUE(contains(message, " in add")) << message;
}

TEST(MemoryErrors, HaveTheSameVerdictsAloneAndInAHandout) {
  const Lab lab = lab_of(std::string(largest) + with_memory);
  const FileSet files = solution(set, "int* p = new int[2](); delete p;");
  EXPECT_EQ(lab.check(files, "--only largest")["score"], 6);
  EXPECT_EQ(lab.check(files, "--only memory")["score"], 0);
  ASSERT_EQ(lab.run("gradekit handout lab --out handout && cp student/* handout").code, 0);
  const auto result = nlohmann::json::parse(lab.run("handout/check --format json").out);
  EXPECT_EQ(result["score"], 6);
  EXPECT_EQ(result["max_score"], 8);
}

TEST(MemoryErrors, DoNotExcuseAWrongAnswer) {
  const auto result = lab_of(std::string(largest) + with_memory)
                          .check(solution(set, "int* p = new int[2](); delete p; ++best;"));
  EXPECT_EQ(result["score"], 0);
  EXPECT_EQ(check_in(result, "largest")["actual"], "7");
}

TEST(MemoryErrors, GiveNothingOfAHiddenCheckAway) {
  const Lab lab = lab_of(std::string(largest) + with_memory);
  const auto result = lab.check(solution(set, "if (best > 99) delete new int[2]();"));
  EXPECT_EQ(result["score"], 8);
  EXPECT_FALSE(contains(check_in(result, "memory").dump(), "4242"));
  EXPECT_EQ(lab.run("gradekit check student --assignment lab --only memory --reproduce r").code, 2);
  EXPECT_FALSE(fs::exists(lab.path() / "r"));
}

TEST(MemoryErrors, NeedASanitizer) {
  const Lab lab = lab_of(std::string("[build]\nsanitizers = 'none'\n") + largest + with_memory);
  const ShellResult run = lab.run("gradekit check lab/reference --assignment lab");
  EXPECT_EQ(run.code, 2);
  EXPECT_TRUE(contains(run.err, "nothing finds memory errors")) << run.err;
}

TEST(MemoryErrors, CostOnceWhereTheLibraryAssertsUnlessToldNotTo) {
  // As libstdc++ does from version 15 on.
  FileSet files = solution(set, "", "reference/");
  files["asserting.h"] =
      "#if !defined(__OPTIMIZE__) && !defined(_GLIBCXX_NO_ASSERTIONS)\n"
      "#define _GLIBCXX_ASSERTIONS 1\n#endif\n#include <array>\n";
  const Lab lab(std::string("build.flags = ['-includeasserting.h']\n") + largest + with_memory,
                files);
  EXPECT_EQ(
      lab.check(solution(set, "std::array<int, 2> a[2] = {}; a[0][best % 1 + 2] = 1;"))["score"],
      8);
}

TEST(MemoryErrors, AreNotEscapedByAProgramThatDoesNotBuild) {
  const std::string says_one = "#include <stdio.h>\nint main() { puts(\"1\"); }\n";
  const Lab lab(R"(program = [{ name = "a", sources = "a.c" }, { name = "b", sources = "b.c" }]
check = [
  { id = "a", points = 1, program = "a", run = [{ output = "1" }] },
  { id = "b", points = 2, program = "b", run = [{ output = "1" }] },
  { id = "memory", points = 4, memory_errors = true },
  { id = "rules", points = 8, forbidden_symbols = "qsort" },
])",
                {{"reference/a.c", says_one}, {"reference/b.c", says_one}});
  EXPECT_EQ(lab.check({{"a.c", says_one}})["score"], 1);
  const auto result = lab.check({{"a.c", says_one}, {"b.c", "#include <none.h>\n" + says_one}});
  EXPECT_EQ(result["score"], 1);
  EXPECT_EQ(check_in(result, "memory")["message"], "It counts only once all your code builds.");
}

TEST(MemoryErrors, AreNotEscapedByAProgramThatNeverEnds) {
  const Lab lab = seven_lab(pays_two);
  const std::string leak = "for (int i = 0; i < 9; ++i) { void* volatile p = malloc(4); }";
  EXPECT_EQ(lab.check(in_c("", "puts(\"8\");"))["score"], 2);
  EXPECT_EQ(lab.check(in_c("", leak))["score"], 0);
  EXPECT_EQ(lab.check(in_c("", leak + "abort();"))["score"], 0);
  EXPECT_EQ(lab.check(in_c("void absent(void);", leak + "absent();"))["score"], 0);
}

TEST(MemoryErrors, AreNotHiddenByALaterAbort) {
  const auto library = [](const std::string& body) {
    return FileSet{{"f.h", "int f();\n"},
                   {"f.cpp", "#include <cstdlib>\nint f() { " + body + " }\n"}};
  };
  FileSet files = {{"test.cpp",
                    "#include <cassert>\n#include \"f.h\"\n"
                    "int main() { int* held = new int(7); assert(f() == *held); delete held; }\n"}};
  for (const auto& [path, text] : library("return 7;")) {
    files["reference/" + path] = text;
  }
  const Lab lab(
      "build.standard = 'c++17'\nsuite = [{ framework = 'main', files = 'test.cpp' }]\n"
      "[[check]]\nid = 'f'\npoints = 1\ntests = '*'\n" +
          pays_two,
      files);
  const std::string leak = "for (int i = 0; i < 9; ++i) { void* volatile p = malloc(4); }";
  for (const char* compiler : {"--compiler g++", "--compiler clang++"}) {
    EXPECT_EQ(lab.check(library("return 8;"), compiler)["score"], 2) << compiler;
    EXPECT_EQ(lab.check(library(leak + "return 7;"), compiler)["score"], 1) << compiler;
    const auto both = lab.check(library(leak + "return 8;"), compiler);
    EXPECT_EQ(both["score"], 0) << compiler;
    EXPECT_TRUE(contains(check_in(both, "f").dump(), "assert")) << both;
    EXPECT_TRUE(contains(check_in(both, "memory").dump(), "leaked")) << both;
  }
}

TEST(MemoryErrors, AreNotWhatAProgramStillHoldsWhenItThrows) {
  const Lab lab = lab_of(std::string(largest) + with_memory);
  const std::string holds = "int* held = new int(1); if (best > 6) throw *held; delete held;";
  EXPECT_EQ(lab.check(solution(set, holds))["score"], 8);
  const std::string leaks =
      "for (int i = 0; best > 6 && i < 9; ++i) { int* volatile p = new int; }";
  EXPECT_EQ(lab.check(solution(set, leaks + holds))["score"], 6);
}

TEST(MemoryErrors, OfWhatIsStillHeldOrOpenAreReproduced) {
  const Lab lab = seven_lab(pays_two + "[build]\nleaks = 'all'\n");
  for (const auto& [slip, mend] : {std::pair("FILE* f = fopen(\"a\", \"w\");", "fclose(f);"),
                                   {"held = malloc(4);", "free(held);"}}) {
    lab.submit(in_c("void* held;", slip + std::string("puts(\"7\");")));
    lab.run("gradekit check student --assignment lab --reproduce r");
    EXPECT_EQ(lab.run("r/run.sh").code, 1) << slip;
    lab.submit(in_c("void* held;", slip + std::string(mend) + "puts(\"7\");"));
    const ShellResult mended = lab.run("r/run.sh");
    EXPECT_EQ(mended.code, 0) << mended.err;
  }
}

TEST(MemoryErrors, LeaveNoSanitizersReportBesideAWrongAnswer) {
  const std::string overrun =
      "char all[2]; char* volatile p = all; p[getchar() / 20] = 0; puts(\"8\");";
  const auto check = check_in(seven_lab(pays_two).check(in_c("", overrun)), "seven");
  EXPECT_EQ(check["actual"], "8");
  EXPECT_FALSE(contains(check.dump(), "AddressSanitizer")) << check;
}

TEST(MemoryErrors, CountAboveAShareOfThePublicPoints) {
  const Lab lab = seven_lab(pays_two + "above_share = 0\n" +
                            "[[check]]\nid = 'secret'\npoints = 4\nhidden = true\n"
                            "run = [{ input = '8', output = '7' }]\n");
  EXPECT_EQ(lab.check(in_c("", "putchar(getchar()); puts(\"\");"))["score"], 3);
  EXPECT_EQ(lab.check(in_c("", ""))["score"], 0);
}

TEST(MemoryErrors, AreNotEscapedByBreakingAFileThatRegistersItself) {
  const Lab lab = seven_lab(pays_two);
  const auto with_log = [&](const std::string& more) {
    FileSet files = in_c("", "puts(\"7\");");
    files["log.c"] =
        "#include <stdlib.h>\n__attribute__((constructor)) static void start(void) {\n"
        "for (int i = 0; i < 9; ++i) { void* volatile p = malloc(4); } }\n" +
        more;
    return lab.check(files);
  };
  EXPECT_EQ(with_log("")["score"], 1);
  EXPECT_EQ(with_log("void absent(void);\nvoid f(void) { absent(); }\n")["score"], 1);
  EXPECT_EQ(with_log("int broken(\n")["status"], "build_failed");
}

TEST(MemoryErrors, AreNotLookedForWithAProgramsOwnMalloc) {
  const FileSet files = in_c(R"(#include <string.h>
static _Alignas(16) char heap[1 << 22];
static size_t top;
void* malloc(size_t n) { top += (n + 15) / 16 * 16; return heap + sizeof heap - top; }
void free(void* p) { if (p && (size_t)((char*)p - heap) > sizeof heap) abort(); })",
                             "char* volatile text = strdup(\"7\"); puts(text); free(text);");
  const Lab lab = seven_lab(pays_two);
  for (const char* compiler : {"--compiler g++", "--compiler clang++"}) {
    const auto result = lab.check(files, compiler);
    EXPECT_EQ(result["score"], 3) << result;
    EXPECT_TRUE(contains(result["notes"].dump(), "ran without sanitizers")) << result;
    EXPECT_TRUE(contains(result.dump(), "no memory error or leak could be found")) << result;
  }
  const FileSet crashes = in_c("void* malloc(size_t n) { return 0; }", "abort();");
  EXPECT_EQ(lab.check(crashes)["score"], 0);
}

}  // namespace
}  // namespace gradekit
