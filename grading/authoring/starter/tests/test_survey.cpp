#include <gtest/gtest.h>

#include "grading/authoring/starter/emptied.hpp"
#include "grading/authoring/starter/survey.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

using Names = std::vector<std::string>;

TEST(Survey, TellsTheSolutionFromTheTestsAndTheirFramework) {
  const Survey survey = survey_course(
      {
          {"Makefile", "FLAGS = -std=c++1y\n"},
          {"list.h", ""},
          {"main.cpp", "int main() {}\n"},
          {"lib/catch.hpp", ""},
          {"lib/start.cpp", "#define CATCH_CONFIG_MAIN\n#include \"catch.hpp\"\n"},
          {"tests/a.cpp",
           "#include \"../lib/catch.hpp\"\nTEST_CASE(\"a\") { read(\"data/x.txt\"); }\n"},
          {"tests/data/x.txt", ""},
          {"notes.txt", ""},
      },
      {});
  EXPECT_EQ(survey.standard, "c++14");
  EXPECT_EQ(names_of(survey.solution), (Names{"list.h", "main.cpp"}));
  ASSERT_EQ(survey.tests.size(), 1U);
  EXPECT_EQ(survey.tests[0].framework, "catch2");
  EXPECT_EQ(survey.tests[0].file, "tests/a.cpp");
  EXPECT_EQ(survey.tests[0].support, Names{"lib/start.cpp"});
  EXPECT_EQ(names_of(survey.test_data), Names{"tests/data/x.txt"});
  EXPECT_EQ(survey.run_in, "tests");
}

TEST(Survey, PairsInputsWithOutputsUnderTheUsualNames) {
  FileSet files = {{"Makefile", "\t./game.exe deck.in 3 > g.out\n"}};
  for (const char* name : {"a.in", "a.out", "b_input2.txt", "b_output2.txt", "in/3.txt",
                           "expected/3.txt", "g.out", "g.out.correct", "deck.in", "lone.out"}) {
    files[name] = "";
  }
  Names found;
  for (const FoundRun& run : find_runs(files, {})) {
    found.push_back(join({run.program, run.arguments, run.input, run.output}, "|"));
  }
  EXPECT_EQ(found, (Names{"||in/3.txt|expected/3.txt", "||a.in|a.out",
                          "||b_input2.txt|b_output2.txt", "game.exe|deck.in 3||g.out.correct"}));
}

TEST(Survey, TakesArgumentsFromALineThatComparesElsewhere) {
  const FileSet files = {{"b.in", ""}, {"b.out", ""}};
  for (const char* line : {"./wc -l < b.in | diff - b.out", "./wc -l < b.in > scratch.tmp"}) {
    EXPECT_EQ(find_runs(files, {"./wc -v < b.in > /dev/null", line}).at(0).arguments, "-l") << line;
  }
}

TEST(Survey, KeepsAScratchMainOutOfTheSuite) {
  FileSet files = {
      {"step.h", "int inc(int n);\nint dec(int n);\n"},
      {"step.cpp", "int inc(int n) { return n + 1; }\nint dec(int n) { return n - 1; }\n"},
      {"step_test.cpp", "#include <gtest/gtest.h>\nTEST(Step, Up) { EXPECT_EQ(inc(1), 2); }\n"},
      {"main.cpp",
       "#include <gtest/gtest.h>\n#include \"step.h\"\n"
       "int main() { if (false) return dec(1); return RUN_ALL_TESTS(); }\n"}};
  EXPECT_EQ(survey_course(files, {}).tests.at(0).support, Names());
  files["main.cpp"] = replace_all(files["main.cpp"], "dec(1)", "1");
  EXPECT_EQ(survey_course(files, {}).tests.at(0).support, Names{"main.cpp"});
}

TEST(Survey, TakesFlagsAndHelpersFromTheCoursesBuild) {
  const FileSet files = {{"src/a.c", "int a(void) { return 1; }\n"},
                         {"tests/a_test.c", "#include <help.h>\nint main(void) {}\n"},
                         {"tests/new/help.h", ""},
                         {"tests/old/help.h", ""},
                         {"tests/mock.c", ""},
                         {"tests/other_mock.c", ""}};
  const OwnBuild build{read_build_steps(
      {"make[1]: Entering directory 'src'", "gcc -std=c11 -DINNER -c a.c",
       "make[1]: Leaving directory 'src'",
       "echo x && cc -O2 -D SIZE=8 -DNDEBUG -I tests/old -c /far/tests/a_test.c -o o/t.o",
       "cc o/t.o src/a.o tests/mock.c -o t; ./t"},
      files)};
  ASSERT_NE(build.linking("src/a.c"), nullptr);
  EXPECT_EQ(build.linking("src/a.c")->program, "t");
  const Survey survey = survey_course(files, build);
  EXPECT_EQ(survey.standard, "c11");
  EXPECT_EQ(survey.flags, Names{"-DSIZE=8"});
  EXPECT_EQ(survey.test_include_folders, std::set<std::string>{"tests/old"});
  EXPECT_EQ(survey.tests.at(0).support, Names{"tests/mock.c"});
}

TEST(CourseFolder, PutsASolutionInThePlaceOfItsStubAndSetsBuiltFilesAside) {
  const TempFolder folder;
  write_folder(folder.path(), {{"a.c", "stub"},
                               {".meta/example.c", "done"},
                               {"b.h", "stub"},
                               {"solution/b.h", "done"},
                               {"test_a.c", "TEST_IGNORE();x"},
                               {"tests.out", "\177ELF"}});
  const CourseFolder course = read_course_folder(folder.path());
  EXPECT_EQ(course.files, (FileSet{{"a.c", "done"}, {"b.h", "done"}, {"test_a.c", "x"}}));
  EXPECT_EQ(course.stub, (FileSet{{"a.c", "stub"}, {"b.h", "stub"}}));
  EXPECT_TRUE(course.set_aside.contains("tests.out"));
}

TEST(CourseFolder, KnowsASolutionAndAStubByTheirNames) {
  const TempFolder folder;
  write_folder(folder.path(), {{"a.c", "int a() {}"},
                               {"a_sol.c", "int a() { done; }"},
                               {"b.c", "int b() { done; }"},
                               {"b-starter.c", "int b() {}"},
                               {"b_ref.c", "int slow_b() {}"},
                               {"old_submissions/ann/a.c", "hers"}});
  const CourseFolder course = read_course_folder(folder.path());
  EXPECT_EQ(course.files, (FileSet{{"a.c", "int a() { done; }"},
                                   {"b.c", "int b() { done; }"},
                                   {"b_ref.c", "int slow_b() {}"}}));
  EXPECT_EQ(course.stub, (FileSet{{"a.c", "int a() {}"}, {"b.c", "int b() {}"}}));
}

TEST(OwnBuild, ReadsACompilationDatabaseFromAnotherMachine) {
  CourseFolder course{{{"src/a.c", ""}}};
  course.compilation_database =
      R"([{"directory": "/far/build", "arguments": ["cc", "-DA=b c", "-c", "/far/src/a.c"]}])";
  const OwnBuild build = ask_own_build(course);
  EXPECT_EQ(build.steps.at(0).sources, Names{"src/a.c"});
  EXPECT_EQ(build.steps.at(0).flags, (Names{"-DA=b c", "-c"}));
  course.compilation_database = "[3";
  EXPECT_TRUE(ask_own_build(course).steps.empty());
}

TEST(Emptied, EndsEachFunctionAsItsTypeAllows) {
  const auto after = [](const char* name, const char* text) {
    return emptied({{name, text}}, Emptying::returns).at(name);
  };
  EXPECT_EQ(after("a.c", "static struct p f(void) {x;} void g() {} void *h() {}"),
            "static struct p f(void) {return (struct p){0};x;} void g() {return;} "
            "void *h() {return 0;}");
  EXPECT_EQ(after("a.cpp", "template <class T> L<T>::~L() {} std::vector<int*> n::L::f() const {}"),
            "template <class T> L<T>::~L() {return;} "
            "std::vector<int*> n::L::f() const {return {};}");
  EXPECT_EQ(after("a.cpp", "int& L::operator[](int) {} L::L() : a{1} { if (a) {} }"),
            "int& L::operator[](int) {__builtin_abort();} L::L() : a{1} { if (a) {} }");
}

}  // namespace
}  // namespace gradekit
