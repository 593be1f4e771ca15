#include <gtest/gtest.h>

#include "harness/checks/memory/tests/memory_labs.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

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

TEST(UnsetValues, IncludeTheExitCodeOfAVoidMain) {
  const FileSet files = {{"main.c", "#include <stdio.h>\nvoid main(void) { puts(\"7\"); }\n"}};
  const auto check = check_in(seven_lab().check(files, "--compiler g++"), "seven");
  EXPECT_TRUE(contains(check.value("advice", ""), "Write `int main`")) << check;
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
