// What a report tells of crashes, hangs and unset values.

#include "harness/explain/tests/evidence.hpp"

namespace gradekit::evidence {
namespace {

TEST_F(Evidence, DoesNotBlameTheFormatForANullPointer) {
  EXPECT_SAYS(report(main_with("char *word = NULL;\nscanf(\"%s\", word);"), {{"a", "a"}}),
              "main.c:4: This read was given a null pointer");
}

TEST_F(Evidence, AsksForTheAmpersandOnce) {
  const std::string text =
      report(main_with("int a, b[2];\nscanf(\"%d %d\", a, b[1]);\nprintf(\"%d\\n\", a * b[1]);"),
             {{"2 3\n", "6\n"}});
  EXPECT_SAYS(text, "main.c:4: scanf needs the address of each variable: &a, &b[1].");
  EXPECT_EQ(text.find("scanf(\""), text.rfind("scanf(\"")) << text;
}

TEST_F(Evidence, NamesAnUnsetFlagThatTheCompilerMisses) {
  EXPECT_SAYS(report(main_with("int boxes, heavy;\nscanf(\"%d\", &boxes);\nif (boxes > 50) heavy = "
                               "1;\nwhile (boxes-- > 0) {\n"
                               "if (heavy) puts(\"heavy\");\nif (!heavy) puts(\"light\");\n}"),
                     {{"1\n", "light\n"}}),
              "main.c:7: 'heavy' is read here before it is set.");
}

TEST_F(Evidence, NamesAnUnsetElement) {
  const std::string text =
      report(main_with("int n = 0, total = 0, coins[9];\nscanf(\"%d\", &n);\n"
                       "for (int k = 1; k < n; k++) scanf(\"%d\", &coins[k]);\n"
                       "for (int k = 0; k < n; k++) total += coins[k];\nprintf(\"%d\\n\", total);"),
             {{"2\n5 7\n", "12\n"}});
  EXPECT_SAYS(text, "main.c:6: 'coins[0]' is read here before it is set.");
  EXPECT_SAYS(text, "Check the loop that fills the array");
}

TEST_F(Evidence, GivesACrashItsValuesAndNotAnotherRunsFault) {
  const std::string text = report(main_with("int n = 0, k, price[4];\nscanf(\"%d\", &n);\nfor (k = "
                                            "0; k < n; k++) price[k] = 10 * (k + 1);\n"
                                            "printf(\"%d\\n\", price[k]);"),
                                  {{"2\n", "20\n"}, {"4\n", "40\n"}});
  EXPECT_SAYS(text, "main.c:6: Here price has 4 elements, k = 4. price is declared on line 3.");
  EXPECT_SAYS(text, "The indexes of n elements");
  EXPECT_SAYS(text, "2 of 2 runs failed. 1 of them ran to the end, with a wrong answer.");
  EXPECT_SILENT(text, "before it is set");
}

TEST_F(Evidence, TellsOfTheRoomForAFinalZero) {
  const std::string text =
      report("#include <stdlib.h>\n" +
                 main_with("char *word = malloc(3);\nscanf(\"%s\", word);\nputs(word);"),
             {{"cat\n", "cat\n"}});
  EXPECT_SAYS(text, "It wrote 4 bytes into a block of 3 bytes.");
  EXPECT_SAYS(text, "That memory was allocated at main.c:4.");
  EXPECT_SAYS(text, "final zero");
}

TEST_F(Evidence, DoesNotTakeANumberForAString) {
  const Lab lab(in_c + check_of({{"3\n", ""}}) + memory_check,
                {{"reference/main.c", main_with("")}});
  const std::string text = report_of(
      lab, {{"main.c", "#include <stdlib.h>\n" +
                           main_with("int *a = malloc(3);\nscanf(\"%d\", &a[0]);\nfree(a);")}});
  EXPECT_SAYS(text, "look for a missing sizeof");
  EXPECT_SILENT(text, "A string needs");
}

TEST_F(Evidence, PlacesACrashOfOptimisedCodeAtItsOwnLine) {
  const Lab lab(in_c + check_of({{"3 4", "4\n"}}) + memory_check,
                {{"reference/main.c", main_with("")}});
  const std::string text = report_of(lab, {{"main.c", R"(#include <stdio.h>
int largest(const int *a, int n) {
  int best = a[0];
  for (int i; i < n; i++)
    if (a[i] > best)
      best = a[i];
  return best;
}
int main(void) {
  int a[2];
  scanf("%d %d", a, a + 1);
  printf("%d\n", largest(a, 2));
}
)"}},
                                     "--compiler g++");
  EXPECT_SAYS(text, "main.c:5:");
  EXPECT_SILENT(text, "main.c:3:");
}

TEST_F(Evidence, PlacesAMissingReturnAtNoLineThatDidNotRun) {
  const Lab lab("reference_must_pass = false\n" + check_of({{"70", "1"}}),
                {{"reference/main.cpp", main_with("")}});
  const std::string text = report_of(lab, {{"main.cpp", R"(#include <cstdio>
bool passes(int mark) {
  if (mark < 50)
    return false;
}
int main() {
  int mark = 0;
  scanf("%d", &mark);
  printf("%d", passes(mark));
}
)"}},
                                     "--compiler clang++");
  EXPECT_SAYS(text, "without returning a value in passes.\nstudent/main.cpp:5:");
  EXPECT_SILENT(text, "main.cpp:4:");
}

TEST_F(Evidence, AdvisesOnAnOverrunByItsCause) {
  const Lab lab(in_c + check_of({{"3 4 5\n", "?"}}), {{"reference/main.c", main_with("")}});
  const auto of = [&](const std::string& code) {
    return report_of(lab,
                     {{"main.c", "#include <stdlib.h>\n#include <string.h>\n" + main_with(code)}});
  };
  const std::string wide = of("int n;\nscanf(\"%lld\", &n);\nreturn n;");
  EXPECT_SAYS(wide, "It wrote 8 bytes into 'n', which has 4 bytes.");
  EXPECT_SAYS(wide, "scanf's %lld does not fit the type of 'n'.");
  EXPECT_SILENT(wide, "array");
  EXPECT_SAYS(of("char op;\nscanf(\"%s\", &op);\nreturn op;"), "Read one character with \" %c\"");
  const std::string small =
      of("int n = 0;\nscanf(\"%d\", &n);\nint *a = malloc(sizeof(n));\n"
         "for (int i = 0; i < n; i++)\n  scanf(\"%d\", &a[i]);\nreturn a[0];");
  EXPECT_SAYS(small, "sizeof gives the size of the variable 'n' itself");
  EXPECT_SILENT(small, "loop");
  const std::string open = of("char *r = malloc(3);\nr[0] = r[1] = 'a';\nprintf(\"%s!\", r);");
  EXPECT_SAYS(open, "'r' has no final zero");
  EXPECT_SILENT(open, "loop");
  const std::string unknown =
      of("char s[4] = \"a\", t[9];\nfgets(t, 9, stdin);\nstrcat(s, t);\nputs(s);");
  EXPECT_SAYS(unknown, "outside the bounds");
  EXPECT_SAYS(unknown, "Compare each index, size and length");
}

TEST_F(Evidence, CallsNoElementPastTheEndUnset) {
  const std::string text = report(
      "int sum(const int *a, int n) {\nint s = 0;\nfor (int i = 0; i <= n; i++)\n  s += "
      "a[i];\nreturn s;\n}\n" +
          main_with("int a[2] = {1, 2}, n = 0;\nscanf(\"%d\", &n);\nreturn sum(a, n);"),
      {{"2", "3"}});
  EXPECT_SAYS(text, "main.c:4: Here s = 3, i = 2.");
  EXPECT_SAYS(text, "The indexes of n elements");
}

TEST_F(Evidence, TracesAnUnsetValueIntoWhatWasSet) {
  const std::string text = report(main_with("struct { int sum, count, rest; } s;\ns.sum = s.count "
                                            "= 0;\ns.sum += s.rest;\nputs(\"a\");"),
                                  {{"", "b"}}, "--trace");
  EXPECT_SAYS(text, "main.c:5  s = {sum = -");
  EXPECT_SAYS(text, "count = 0, rest = ?}");
}

TEST_F(Evidence, TracesAnEndlessRecursion) {
  EXPECT_SAYS(report("int digits(int n) {\nint rest = digits(n / 10);\nreturn rest > 9 ? rest - n "
                     ": rest + n;\n}\n" +
                         main_with("int n = 0;\nscanf(\"%d\", &n);\nreturn digits(n);"),
                     {{"75", "12"}}, "--trace"),
              "main.c:1  n = 7\n");
}

TEST_F(Evidence, GivesAHangItsLoopAndValues) {
  EXPECT_SAYS(report(main_with("int n = 0, i = 0, sum = 0;\nscanf(\"%d\", &n);\nwhile (i < n)\n  "
                               "sum += i;\nprintf(\"%d\\n\", sum);"),
                     {{"3\n", "3\n"}}),
              "main.c:5: After a million steps it was still in this loop: i = 0, n = 3.");
}

TEST_F(Evidence, QuotesTheRecursiveCall) {
  const std::string text = report(
      "int climb(int from)\n{\n  int rest = climb(from + 1);\n  return rest > 9 ? rest - from : "
      "rest + from;\n}\n" +
          main_with("printf(\"%d\\n\", climb(1));"),
      {{"", "6\n"}});
  EXPECT_SAYS(text, "main.c:3: int rest = climb(from + 1);");
  EXPECT_SILENT(text, "vector");
}

TEST_F(Evidence, BlamesTheUnsetLocalAndNotAParameter) {
  EXPECT_SAYS(
      report(
          "int first(int a[], const char *s) {\nint sum;\nsum += a[0] + s[0];\nreturn sum;\n}\n" +
              main_with("int a[1] = {2};\nprintf(\"%d\\n\", first(a, \"\") + 1000);"),
          {{"", "7\n"}}),
      "main.c:3: 'sum' is read here before it is set.");
}

TEST_F(Evidence, SaysOnceThatAnIndexOrALengthIsUnset) {
  const std::string index =
      report(main_with("int best, mm[2] = {0};\nprintf(\"%d\\n\", mm[best]);"), {{"", "1\n"}});
  EXPECT_SAYS(index, "main.c:4: 'best' is read here before it is set. Here mm has 2 elements.");
  const std::string length =
      report(main_with("int n;\nint mm[n];\nscanf(\"%d\", &n);\nmm[0] = n;\nreturn mm[0];"),
             {{"1", "1\n"}});
  EXPECT_SAYS(length, "main.c:4: 'n' is read here before it is set.\n");
  EXPECT_SAYS(length, "Declare it after the size is known.");
  EXPECT_SILENT(length, "ompiler warn");
}

TEST_F(Evidence, GivesACrashTheValuesBeforeAnIncrement) {
  EXPECT_SAYS(report(main_with("int k = 0, b[3] = {1, 1, 1};\nwhile (b[k++] > 0);"), {{"", "1"}}),
              "main.c:4: Here b has 3 elements, k = 3.");
}

TEST_F(Evidence, NamesAnUnsetPointerAtACrash) {
  EXPECT_SAYS(report(main_with("char *r;\nscanf(\"%*d\");\nr[0] = 'a';\nputs(r);"), {{"1", "a"}}),
              "main.c:5: Here r is not set.");
}

}  // namespace
}  // namespace gradekit::evidence
