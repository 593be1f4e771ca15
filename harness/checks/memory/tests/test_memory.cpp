#include <gtest/gtest.h>

#include "harness/tests/support/lab.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

constexpr const char* largest = R"(
[submission]
files = ["main.cpp"]
[[check]]
id = "largest"
points = 6
run = [{ input = "2 6 3\n", output = "6\n" }]
)";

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

// `before` is line 3, and must declare `best`. `after` is line 5.
FileSet solution(const std::string& before, const std::string& after = "",
                 const std::string& folder = "") {
  return {{folder + "main.cpp",
           "#include <cstdio>\nint main() {\n" + before +
               "\nfor (int n; std::scanf(\"%d\", &n) == 1;) if (n > best) best = n;\n" + after +
               "\nstd::printf(\"%d\\n\", best);\n}\n"}};
}

const std::string set = "int best = 0;";

Lab lab_of(const std::string& toml) {
  return {toml, solution(set, "", "reference/")};
}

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

TEST(UnsetValues, IncludeAMissingReturnThatIsTakenForTrue) {
  const auto program = [](const std::string& end) {
    return "#include <stdio.h>\nint is_odd(int n) { if (n % 2 == 0) return 0;" + end +
           "}\nint main(void) { int n = 0; scanf(\"%d\", &n); puts(is_odd(n) ? \"odd\" : "
           "\"even\"); }\n";
  };
  const Lab lab(
      "build.standard = 'c11'\ncheck = [{ id = 'odd', points = 1, run = [{ input = '7', output = "
      "'odd' }] }]\n",
      {{"reference/main.c", program("return 1;")}});
  for (const char* compiler : {"--compiler g++", "--compiler clang++"}) {
    EXPECT_EQ(lab.check({{"main.c", program("")}}, compiler)["score"], 0) << compiler;
  }
}

TEST(UnsetValues, AreNotBlamedForAMissingReturnInCpp) {
  const FileSet files = {
      {"main.cpp",
       "#include <cstdio>\n#include <string>\nstd::string six() { std::string text = \"6\"; }\n"
       "int main() { std::puts(six().c_str()); }\n"}};
  const auto check = check_in(lab_of(largest).check(files), "largest");
  EXPECT_TRUE(contains(check.value("advice", ""), "must end in a return")) << check;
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

TEST(UnsetValues, IncludeOneInATemplateThatOnlyATestInstantiates) {
  const auto header = [](const std::string& first) {
    return "template <class T> T most(const T* all, int n) {\n  T best" + first +
           ";\n  for (int i = 0; i < n; ++i) if (best < all[i]) best = all[i];\n  return "
           "best;\n}\n";
  };
  const Lab lab(
      "suite = [{ framework = 'main', files = 'test.cpp' }]\n"
      "check = [{ id = 'most', points = 1, tests = '*' }]\n",
      {{"reference/most.h", header(" = all[0]")},
       {"test.cpp",
        "#include \"most.h\"\nint all[] = {2, 6, 3};\nint main() { return most(all, 3) - 6; }\n"}});
  for (const char* compiler : {"--compiler g++", "--compiler clang++"}) {
    EXPECT_EQ(lab.check({{"most.h", header("")}}, compiler)["score"], 0) << compiler;
  }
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

FileSet in_c(const std::string& functions, const std::string& body,
             const std::string& folder = "") {
  return {{folder + "main.c", "#include <stdio.h>\n#include <stdlib.h>\n" + functions +
                                  "\nint main(void) {\n" + body + "\n}\n"}};
}

Lab seven_lab(const std::string& checks = "") {
  return {"[[check]]\nid = 'seven'\npoints = 1\nrun = [{ input = '7', output = '7' }]\n" + checks,
          in_c("", "puts(\"7\");", "reference/")};
}

const std::string pays_two = "[[check]]\nid = 'memory'\npoints = 2\nmemory_errors = true\n";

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

TEST(UnsetValues, IncludeTheExitCodeOfAVoidMain) {
  const FileSet files = {{"main.c", "#include <stdio.h>\nvoid main(void) { puts(\"7\"); }\n"}};
  const auto check = check_in(seven_lab().check(files, "--compiler g++"), "seven");
  EXPECT_TRUE(contains(check.value("advice", ""), "Write `int main`")) << check;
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

TEST(UnsetValues, AreNoMemoryErrorWhereOneCompilersPatternOverflows) {
  const Lab lab = seven_lab(pays_two);
  const std::string sum =
      "int n = getchar() - '0', all[n], sum = 7;\n"
      "for (int i = 0; i < n; ++i) sum += all[i];\nprintf(\"%d\\n\", sum);";
  for (const char* compiler : {"--compiler g++", "--compiler clang++"}) {
    EXPECT_EQ(lab.check(in_c("", sum), compiler)["score"], 2) << compiler;
  }
  EXPECT_EQ(lab.check(in_c("", "volatile int n = getchar(); n *= 1 << 30; puts(\"7\");"))["score"],
            1);
}

TEST(UnsetValues, IncludeAFlagAnArrayAndAMissingReturnWithEitherCompiler) {
  const Lab lab = seven_lab();
  const std::string body = "int n = 0; scanf(\"%d\", &n); printf(\"%d\\n\", f(n, 0));";
  for (const char* function :
       {"int f(int n, int m) { _Bool seen; for (; n > 0; --n) if (!seen || n > 9) { m = n; "
        "seen = 1; } return m; }",
        "int f(int n, int s) { if (n == 0) return s; else f(n - 1, s + 1); }",
        "int f(int n, int s) { getchar(); int best[n]; return n > best[s + 6] ? n : best[6]; }",
        "int f(int n, int s) { while (n-- > 0) ++s; }"}) {
    for (const char* compiler : {"--compiler g++", "--compiler clang++"}) {
      EXPECT_EQ(lab.check(in_c(function, body), compiler)["score"], 0) << function << compiler;
    }
  }
  // C allows it where the result is not used.
  EXPECT_EQ(lab.check(in_c("int f(void) { puts(\"7\"); }", "f();"))["score"], 1);
}

void expect_blamed(const nlohmann::json& result, const std::string& words) {
  EXPECT_EQ(result["score"], 0) << words;
  EXPECT_TRUE(contains(check_in(result, "largest").dump(), words)) << result;
}

TEST(UnsetValues, LosePointsEvenWhenTheyAreLucky) {
  const Lab lab = lab_of(largest);
  const auto scalar = lab.check(solution("int best;"));
  expect_blamed(scalar, "'best' is read here before it is set");
  EXPECT_EQ(check_in(scalar, "largest")["line"], 4);
  expect_blamed(lab.check({{"main.cpp", R"(#include <iostream>
int main() {
  int best;
  for (int n = 0; std::cin >> n;) best = std::max(best, n);
  std::cout << best << '\n';
})"}}),
                "A local variable, or a member of one, is read before it is set");
  expect_blamed(lab.check(solution("int* p = new int[1]; int best = *p; delete[] p;")),
                "Newly allocated memory is read before it is set");
}

TEST(UnsetValues, LosePointsInEveryFormWithEitherCompiler) {
  const Lab lab = lab_of(replace_all(replace_all(largest, "2 6 3", "-7 -6"), "\"6", "\"-6"));
  write_folder(lab.path() / "lab", solution("int best = -99;", "", "reference/"));
  for (const char* form :
       {"int best;", "int unset; int* volatile p = &unset; int& best = *p;",
        "int all[300]; int& best = all[std::getchar() == 0]; std::ungetc('-', stdin);",
        "struct S { int a, best; S() { a = 0; } } s; int& best = s.best;"}) {
    for (const char* compiler : {"--compiler g++", "--compiler clang++"}) {
      SCOPED_TRACE(std::string(form) + compiler);
      expect_blamed(lab.check(solution(form), compiler), "'best' is read here before it is set");
    }
  }
}

TEST(UnsetValues, AreGivenAsTheCauseOfAWrongAnswer) {
  expect_blamed(lab_of(largest).check(
                    solution("struct S { int a, sum, c; S() { a = c = 0; } }; int best = 0;",
                             "int unused[4]; S* s = new S; best += s->sum;")),
                "'s->sum' is read here before it is set");
}

TEST(UnsetValues, AreNotThePaddingOfAStructThatIsWritten) {
  const FileSet files = {{"main.cpp", R"(#include <cstdio>
int main(int count, char**) {
  struct { char letter; int number; } record = {'a', count};
  std::fwrite(&record, sizeof record, 1, stdout);
})"}};
  const Lab lab(
      "[[check]]\nid = 'bytes'\npoints = 1\n"
      "run = [{ output = { file = 'want', binary = true } }]\n",
      {{"want", std::string("a\0\0\0\1\0\0\0", 8)}, {"reference/main.cpp", files.at("main.cpp")}});
  EXPECT_EQ(lab.check(files)["score"], 1);
}

TEST(UnsetValues, AreNotHiddenByBytesThatOnlyTheLibraryHandles) {
  const auto files = [](const std::string& member) {
    return FileSet{
        {"main.cpp", "#include <cstdio>\n#include <string>\nstruct Tally { " + member + R"(
  void add(int value) { if (value > most) most = value; } };
int main() {
  Tally tally;
  char word[9];
  while (std::scanf("%8s", word) == 1 && std::string(word) != std::string("end")) {
    tally.add(word[0] - '0');
  }
  std::fprintf(stderr, "Done.\n");
  std::printf("%d", tally.most);
})"}};
  };
  const Lab lab("[[check]]\nid = 'most'\npoints = 1\nrun = [{ input = '1 5 end', output = '5' }]\n",
                {{"reference/main.cpp", files("int most = 0;").at("main.cpp")}});
  for (const char* compiler : {"--compiler g++", "--compiler clang++"}) {
    EXPECT_EQ(lab.check(files("int most;"), compiler)["score"], 0) << compiler;
  }
}

TEST(UnsetValues, AreReproduced) {
  const Lab lab = lab_of(largest);
  lab.submit(solution("int best;"));
  lab.run("gradekit check student --assignment lab --reproduce r");
  EXPECT_TRUE(contains(lab.run("r/run.sh").err, "It still fails."));
  lab.submit(solution(set));
  EXPECT_EQ(lab.run("r/run.sh").code, 0);
}

TEST(UnsetValues, CostNothingOnAMaybe) {
  const Lab lab = lab_of(largest);
  // The compiler cannot know that there is always a number.
  const auto result = lab.check(
      solution("int first; int n; if (std::scanf(\"%d\", &n) == 1) first = n; int best = first;",
               "int* room = new int[4]; room[0] = best; best = room[0]; delete[] room;"));
  EXPECT_EQ(result["score"], 6);
  EXPECT_EQ(
      lab.check(solution("auto clear = [](int& n) { n = 0; }; int best; clear(best);"))["score"],
      6);
  const auto wrong = check_in(lab.check(solution("int spare[2]; int best = 7;")), "largest");
  EXPECT_FALSE(wrong.contains("advice")) << wrong;
}

}  // namespace
}  // namespace gradekit
