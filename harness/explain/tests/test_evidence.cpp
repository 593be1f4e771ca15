// What a report tells of wrong output and of input that was misread.

#include "harness/explain/tests/evidence.hpp"

namespace gradekit::evidence {
namespace {

TEST_F(Evidence, MarksANearMissAndItsLineAndBlamesNoHarmlessWarning) {
  const std::string text = report(
      main_with(
          "int n = 0;\nscanf(\"%d\", &n);\nprintf(\"Side: \");\nprintf(\"%.1f m\\n\", sqrt(n));"),
      {{"9\n", "Side: 3.0 m.\n"}});
  EXPECT_SAYS(text, "main.c:6: This line printed the first wrong character.");
  EXPECT_SAYS(text,
              "Actual:   Side: 3.0 m\n                       ^ \".\" is missing at the end\n");
  EXPECT_SILENT(text, "may explain it");
}

TEST_F(Evidence, NamesNoReturnWhereALinePrintsTwoCalls) {
  const auto text = [](const std::string& line) {
    return report(
        "#include <stdio.h>\nint one(void) {\nreturn 1;\n}\nint two(void) {\nreturn 3;\n}\nint "
        "main(void) {\n" +
            line + "\n}\n",
        {{"", "1 2"}});
  };
  EXPECT_SAYS(text("printf(\"1 %d\", two());"), "main.c:6: Its call returned from here.");
  EXPECT_SILENT(text("printf(\"%d %d\", one(), two());"), "Its call returned");
}

TEST_F(Evidence, NamesALineThatOnlyTheFailingRunExecutes) {
  const std::string text = report(
      main_with(
          "int n = 0;\nscanf(\"%d\", &n);\nif (n > 5)\n  n = 0;\nputs(n ? \"some\" : \"none\");"),
      {{"1", "some"}, {"2", "some"}, {"9", "some"}});
  EXPECT_SAYS(text, "main.c:6: The failing run executes this line, and 2 passing ones do not.");
}

TEST_F(Evidence, NamesTheConditionThatKeptARunSilent) {
  EXPECT_SAYS(report(main_with("int n = 3;\nif (n > 3)\n  puts(\"big\");"), {{"", "big"}}),
              "main.c:4: The printing below this condition never ran. At its first test, n = 3.");
}

TEST_F(Evidence, UsesNoHiddenRun) {
  const Lab lab(
      in_c + check_of({{"9", "some"}}) + check_of({{"1", "some"}}, "id = 'secret'\nhidden = true"),
      {{"reference/main.c", main_with("")}});
  const std::string text =
      report_of(lab, {{"main.c", main_with("int n = 0;\nscanf(\"%d\", &n);\nif (n > 5)\n  n = "
                                           "0;\nputs(n ? \"some\" : \"none\");")}});
  EXPECT_SAYS(text, "main.c:7: This line printed");
  EXPECT_SILENT(text, "main.c:6");
}

TEST_F(Evidence, TellsWhereScanfStopped) {
  EXPECT_SAYS(report(main_with("int from, to;\nscanf(\"%d;%d\", &from, &to);\nfor (; from <= to; "
                               "from++) printf(\"%d\\n\", from);"),
                     {{"4 5\n", "4\n5\n"}}),
              "main.c:4: This scanf read 1 of its 2 values and stopped at \" 5\", so nothing was "
              "read into 'to'.");
}

TEST_F(Evidence, DoesNotTraceAResultToAnArgumentThatEqualsIt) {
  const std::string text =
      report("int twice(int n) {\n  return n;\n}\n" +
                 main_with("int n = 0;\nscanf(\"%d\", &n);\nprintf(\"%d\\n\", twice(n));"),
             {{"3\n", "6\n"}});
  EXPECT_SAYS(text, "main.c:2: Its call returned from here.");
  EXPECT_SILENT(text, "last changed");
}

TEST_F(Evidence, BlamesAConversionOnlyIfItSpoilsTheValue) {
  const std::string text = report(
      main_with("double x;\nscanf(\"%*d %f\", &x);\nprintf(\"%g\", x);"), {{"1 2.5", "2.5"}});
  EXPECT_SAYS(text, "main.c:4: scanf's %f does not fit the type of 'x'.");
  EXPECT_SILENT(text, "first value");
  EXPECT_SILENT(
      report(main_with("long n = 0;\nscanf(\"%d\", &n);\nprintf(\"%ld\", n);"), {{"1", "2"}}),
      "does not fit");
}

TEST_F(Evidence, TellsOfAFailedReadOrOfNoTraceWhenTheGarbageDiffers) {
  const Lab lab(in_c + check_of({{"1.5 4", "6"}}), {{"reference/main.c", main_with("")}});
  const std::string garbage = "#ifdef __OPTIMIZE__\nputs(\"1\");\n#else\nputs(\"2\");\n#endif";
  const std::string text =
      report_of(lab, {{"main.c", main_with("int a, b;\nscanf(\"%d %d\", &a, &b);\n" + garbage)}});
  EXPECT_SAYS(text, "main.c:4: This scanf read 1 of its 2 values and stopped at \".5 4\"");
  EXPECT_SAYS(text, "needs a double");
  EXPECT_SAYS(report_of(lab, {{"main.c", main_with(garbage)}}, "--trace"),
              "None: a traced run could not show this failure.");
}

TEST_F(Evidence, FindsTheMistakesOfAMenu) {
  const Lab lab(in_c + check_of({{"p\nd 5\nq\n", "0 bye"}}), {{"reference/main.c", main_with("")}});
  const std::string menu = main_with(
      "char op; int n = 0;\ndo {\nscanf(\" %c\", &op);\nswitch (op) {\n"
      "case 'd': scanf(\"%d\", &n); break;\ncase 'w': scanf(\"%d\", &n); n = -n; break;\n"
      "case 'p': printf(\"%d \", n); break;\ncase 'q': printf(n == 5 ? \"bye\" : \"lost\"); "
      "break;\n"
      "default: printf(\"what?\");\n}\n} while (op != 'q');");
  const auto with = [&](const char* right, const char* wrong) {
    return report_of(lab, {{"main.c", replace_all(menu, right, wrong)}});
  };
  EXPECT_SAYS(with(" %c", "%c"), "main.c:5: This scanf read only the newline");
  const std::string reads_on = with("&n); break;", "&n);");
  EXPECT_SAYS(reads_on, "main.c:8: No break ended the case above");
  EXPECT_SILENT(reads_on, "format");
  EXPECT_SAYS(with(", n); break;", ", n);"), "No break ended the case above");
  EXPECT_SILENT(with("n == 5", "n == 6"), "No break");
}

TEST_F(Evidence, BlamesNoNewlineInALoopOverCharacters) {
  EXPECT_SILENT(report(main_with("char c; int n = 1;\nwhile (scanf(\"%c\", &c) == 1)\n  if (c == "
                                 "'a')\n    n++;\nprintf(\"%d\", n);"),
                       {{"a\nb\n", "1"}}),
                "newline");
}

TEST_F(Evidence, ShowsTheStringsThatWereCompared) {
  EXPECT_SAYS(
      report("#include <string.h>\n" +
                 main_with("char line[9], word[] = \"ab\", *p = word;\nfgets(line, 9, stdin);\n"
                           "if (strcmp(p, line) != 0)\n  puts(\"no\");"),
             {{"ab\n", "yes"}}),
      R"(This was tested just before: p = "ab", line = "ab\n".)");
}

TEST_F(Evidence, FindsTheLocalThatHidesAGlobal) {
  EXPECT_SAYS(
      report("int amount;\nint twice(void) { return 2 * amount; }\n" +
                 main_with("int amount;\nscanf(\"%d\", &amount);\nprintf(\"%d\\n\", twice());"),
             {{"4\n", "8\n"}}),
      "main.c:5: This 'amount' hides the global one, which is still 0 when main.c:2 reads it.");
}

TEST_F(Evidence, TracesAShortRunAndFindsWhereANumberCameFrom) {
  const std::string text = report(
      main_with("int sum = 1;\nfor (int i = 1; i < 3; i++)\n  sum += i;\nprintf(\"%d\\n\", sum);"),
      {{"", "3\n"}}, "--trace");
  EXPECT_SAYS(text, "main.c:5: Before that, 'sum' last changed here, to 4.");
  EXPECT_SAYS(
      replace_all(text, "            ", ""),
      "main.c:3  sum = 1\nmain.c:4  i = 1\nmain.c:5  sum = 2\nmain.c:4  i = 2\nmain.c:5  sum = 4\n"
      "main.c:4  i = 3\nmain.c:6  prints \"4\\n\"\n");
}

TEST_F(Evidence, NamesNoLineThatRanAfterTheWrongOutput) {
  const std::string text =
      report(main_with("int n = 0, best = 0;\nscanf(\"%d\", &n);\nif (n < 5);\n  best = n;\n"
                       "printf(\"%d\\n\", best + 1);\nif (n > 5)\n  puts(\"big\");"),
             {{"1", "2\n"}, {"8", "1\nbig\n"}});
  EXPECT_SAYS(text, "main.c:6: Before that, 'best' last changed here, to 8.");
  EXPECT_SILENT(text, "main.c:9");
  EXPECT_SILENT(text, "-Wmisleading-indentation");
}

TEST_F(Evidence, ComparesOnlyWithRunsThatCameToTheSameBranch) {
  const std::string text = report(
      "int count(int n) {\nint k = 1;\nwhile (n-- > 0)\n  if (n % 2)\n    k++;\nreturn k;\n}\n" +
          main_with("int n = 0;\nscanf(\"%d\", &n);\nreturn puts(n && count(n) > 1 ? \"many\" : "
                    "\"few\") < 0;"),
      {{"0", "few"}, {"2", "few"}});
  EXPECT_SAYS(text, "This line printed");
  EXPECT_SILENT(text, "The failing run executes");
}

TEST_F(Evidence, BlamesTheFormatForACharacterPrintedAsAString) {
  const std::string text =
      report(main_with("char unit = 'm';\nprintf(\"4 %s.\\n\", unit);"), {{"", "4 m.\n"}});
  EXPECT_SAYS(text, "main.c:4: A %s in this format is not given a string.");
  EXPECT_SILENT(text, "malloc");
}

TEST_F(Evidence, TellsOfAWrongFormatOnce) {
  const Lab lab(in_c + check_of({{"4", "4.00\n"}}) + check_of({{"5", "5.00\n"}}, "id = 'more'"),
                {{"reference/main.c", main_with("")}});
  const std::string text = report_of(
      lab, {{"main.c",
             main_with("double mean = 0;\nscanf(\"%lf\", &mean);\nprintf(\"%2f\\n\", mean, 1);")}});
  EXPECT_SAYS(text, "main.c:5: This line printed the first wrong character. The compiler warns: ");
  EXPECT_SAYS(text, "1 more check fails in the same way");
  EXPECT_SILENT(text, "last changed");
  EXPECT_SILENT(text, "may explain it");
}

TEST_F(Evidence, NamesThePartOfALongStatementThatEndsTooSoon) {
  const Lab lab("reference_must_pass = false\n" + check_of({{"", "Sum: 3.00\n"}}),
                {{"reference/main.cpp", "int main() {}\n"}});
  EXPECT_SAYS(report_of(lab, {{"main.cpp",
                               "#include <iostream>\nint main() {\nint sum = 3;\nstd::cout << "
                               "\"Sum: \"\n<< sum\n<< std::endl;\n}\n"}}),
              "main.cpp:5: This line printed the last right character.");
}

TEST_F(Evidence, FollowsStreams) {
  const Lab lab("reference_must_pass = false\n" + check_of({{"4 5", "Sum: 9."}}, "id = 'a'") +
                    check_of({{"4 x", "?"}}, "id = 'b'"),
                {{"reference/main.cpp", "int main() {}\n"}});
  const std::string text = report_of(
      lab,
      {{"main.cpp",
        "#include <iostream>\nint main() {\nstd::ios::sync_with_stdio(false);\nint a = 0, b = 0;\n"
        "std::cin >> a >> b;\nstd::cout << \"Sum: \" << a + b;\nstd::cout << \"!\\n\";\n}\n"}});
  EXPECT_SAYS(text, "main.cpp:7: This line printed the first wrong character.");
  EXPECT_SAYS(text, "main.cpp:5: This >> failed at \"x\", so nothing was read into 'b'.");
}

TEST_F(Evidence, TellsOfANewlineThatAnEarlierReadLeft) {
  const std::string start = "int n; char c, skipped, line[9];\nscanf(\"%d\", &n);\n";
  const Lab lab(in_c + check_of({{"4\ny\n", "y!"}}), {{"reference/main.c", main_with("")}});
  const auto after = [&](const std::string& code) {
    return report_of(lab, {{"main.c", main_with(start + code)}});
  };
  EXPECT_SAYS(
      after("scanf(\"%c\", &c);\nprintf(\"%c!\", c);"),
      "main.c:5: This scanf read only the newline that an earlier read left, so c = '\\n'.");
  EXPECT_SAYS(after("fgets(line, sizeof line, stdin);\nprintf(\"%c!\", line[0]);"),
              "main.c:5: This fgets read only the newline");
  const std::string on_purpose =
      after("scanf(\"%c\", &skipped);\nif (skipped == '\\n') scanf(\"%c\", &c);\nputs(\"no\");");
  EXPECT_SAYS(on_purpose, "main.c:7: This line printed");
  EXPECT_SILENT(on_purpose, "newline");
}

TEST_F(Evidence, TellsOfGetlineAfterAnExtractionAndTracesAnEmptyVector) {
  const Lab lab("reference_must_pass = false\n" + check_of({{"4\nArt\n", "Art"}}),
                {{"reference/main.cpp", "int main() {}\n"}});
  const std::string text = report_of(
      lab,
      {{"main.cpp",
        "#include <iostream>\n#include <vector>\nstruct Row { std::vector<int> marks; int* at; int "
        "sum; };\nint main() {\nint n; std::string name;\nstd::cin >> n;\n"
        "std::getline(std::cin, name);\nRow row;\nrow.at = &n;\nstd::cout << name << '.';\n}\n"}},
      "--trace");
  EXPECT_SAYS(text, "main.cpp:7: This getline read only the newline that an earlier read left");
  EXPECT_SAYS(text, "main.cpp:9  row = {marks = {}, at = ..., sum = ?}");
}

TEST_F(Evidence, TellsEqualNumbersApart) {
  const std::string text =
      report(main_with("int low = 2;\nint high[3] = {0, 0, 2};\nprintf(\"%d to %d\\n\", low, "
                       "high[low]);"),
             {{"", "2 to 7\n"}});
  EXPECT_SAYS(text, "main.c:4: Before that, 'high[2]' last changed here, to 2.");
  EXPECT_SILENT(text, "'low'");
}

TEST_F(Evidence, TracesTheArraysOfAFunctionThatCallsNoOther) {
  const std::string text = report(
      "struct P { int x, y, z, w, v; };\nint f(struct P p) {\nint d[2];\nd[0] = p.x;\np.y = 5;\n"
      "return d[0] + p.y;\n}\n" +
          main_with("struct P p = {7};\nprintf(\"%d\\n\", f(p));"),
      {{"", "1\n"}}, "--trace");
  EXPECT_SAYS(text, "main.c:4  d = {7, ?}\n");
  EXPECT_SAYS(text, "main.c:5  p = {x = 7, y = 5, z = 0, w = 0, v = 0}\n");
}

TEST_F(Evidence, SaysThatTheTracedRunPrintedAnotherNumber) {
  EXPECT_SAYS(
      report(main_with("#ifdef __OPTIMIZE__\nputs(\"123\");\n#else\nputs(\"145\");\n#endif"),
             {{"", "7\n"}}, "--trace"),
      "This is a second run, and the wrong number differs");
}

TEST_F(Evidence, FollowsCalls) {
  const Lab lab("", {});
  const fs::path stack = source_folder() / "harness/tests/data/stack";
  FileSet files = read_folder(stack / "reference");
  files["Stack.cpp"] =
      replace_all(files.at("Stack.cpp"), "return 100;",
                  "int sizes[2] = {100, 100}, k = 1;\n  k *= 2;\n  return sizes[k];");
  files["Stack.cpp"] = replace_all(files.at("Stack.cpp"), "int total = 0;", "int total;");
  lab.submit(files);
  const std::string text =
      lab.run("gradekit check student --only stack.capacity --only sum.any --trace --assignment " +
              quote(stack))
          .out;
  EXPECT_SAYS(text, "Stack.cpp:9: Here sizes has 2 elements, k = 2. sizes is declared on line 7.");
  EXPECT_SAYS(text, "Stack.cpp:7  sizes = {100, 100}\n");
  EXPECT_SAYS(text, "Stack.cpp:8  k = 2\n");
  EXPECT_SAYS(text, "'total' is read here before it is set.");
  EXPECT_SILENT(text, "and so on");
}

TEST_F(Evidence, ComparesTheTestsOfASuite) {
  const std::string right =
      "int peak(int a, int b) {\n  if (a > b)\n    return a;\n  return b;\n}\n";
  const Lab lab(
      "[build]\nstandard = 'c99'\n[[suite]]\nframework = 'main'\nfiles = 'suite/*.c'\n"
      "[[check]]\nid = 'a'\npoints = 1\ntests = 'a.c'\n[[check]]\nid = 'b'\npoints = 1\ntests = "
      "'b.c'\n",
      {{"reference/peak.h", "static " + right},
       {"reference/one.c", "int one(void) { return 1; }\n"},
       {"suite/a.c", "#include \"peak.h\"\nint main(void) { return peak(2, 1) != 2; }\n"},
       {"suite/b.c", "#include \"peak.h\"\nint main(void) { return peak(1, 2) != 2; }\n"}});
  EXPECT_SAYS(report_of(lab, {{"peak.h", "static " + replace_all(right, "return a", "return b")}}),
              "peak.h:3: The failing run executes this line, and a passing one does not.");
}

TEST_F(Evidence, CallsATypoNoWorkThatIsNotStarted) {
  const Lab lab(
      "[build]\nstandard = 'c99'\n[[suite]]\nframework = 'main'\nfiles = 'suite/*.c'\n"
      "[[check]]\nid = 'a'\npoints = 1\ntests = 'a.c'\n[[check]]\nid = 'b'\npoints = 1\ntests = "
      "'b.c'\n",
      {{"reference/one.h", "static int one(void) { return 1; }\n"},
       {"suite/a.c", "#include \"one.h\"\nint main(void) { return one() != 1; }\n"},
       {"suite/b.c", "int main(void) { return 0; }\n"}});
  const std::string text = report_of(lab, {{"one.h", "static int one(void) { return 1 }\n"}});
  EXPECT_SAYS(text, "FAILED a (0 / 1)");
  EXPECT_SILENT(text, "not started");
}

TEST_F(Evidence, TellsOfAPromptThatWasNotFlushed) {
  const Lab lab(in_c +
                    "[[check]]\nid = 'a'\npoints = 1\nrun = [{ dialogue = [{ expect = 'Size', send "
                    "= '2' }] }]\n",
                {{"reference/main.c", main_with("")}});
  EXPECT_SAYS(
      report_of(
          lab,
          {{"main.c",
            "#include <unistd.h>\n" +
                main_with("char line[9];\nprintf(\"Size: \");\nreturn read(0, line, 9) < 0;")}}),
      "call fflush(stdout)");
}

TEST_F(Evidence, GroupsAClassByCause) {
  const Lab lab(in_c + check_of({{"3", "Twice is 6."}, {"5", "Twice is 10."}}),
                {{"reference/main.c", main_with("")}});
  const FileSet endings = {{"a", R"(printf("Twice is %d", 2 * n);)"},
                           {"b", R"(printf(n < 4 ? "Twice is %d." : "Twice is %d", 2 * n);)"},
                           {"c", R"(printf("Twice is %d.", n * n);)"},
                           {"d", R"(printf("Twice is %d.", n * n + 0);)"},
                           {"e", "int row[n - 5]; row[0] = n; return row[0];"},
                           {"f", "int pair[2] = {0}; return pair[n * n];"}};
  for (const auto& [name, code] : endings) {
    write_file(lab.path() / "class" / name / "main.c",
               main_with("int n = 0;\nscanf(\"%d\", &n);\n" + code));
  }
  lab.run("gradekit grade lab class --out out --jobs 1");
  const std::string page = replace_all(read_file(lab.path() / "out/index.html"), "&quot;", "\"");
  EXPECT_SAYS(page, "2</span> io: only punctuation is wrong: \".\" is missing at the end.");
  EXPECT_SAYS(page, "2</span> io: \"Twice is 9.\" where \"Twice is 6.\" was expected.");
  EXPECT_SAYS(page, "In no group: 2 students");
  EXPECT_SAYS(read_file(lab.path() / "out/results/e.json"), "Declare it after the size is known.");
}

}  // namespace
}  // namespace gradekit::evidence
