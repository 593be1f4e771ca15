// The search for secrets, which builds nothing.

#include <gtest/gtest.h>

#include "grading/authoring/handout/inspection.hpp"
#include "grading/intake/archive.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

const std::string head = "#include \"st.h\"\n";
const std::string given = R"(int smallest(const int *v, int n) {
  int best = v[0];  // The first
  for (int i = 1; i < n; i++) {
    if (v[i] < best) best = v[i];
  }
  return best;
}
)";
const std::string biggest = replace_all(replace_all(given, "smallest", "biggest"), "] <", "] >");
const std::string twice = "int twice(int n) {\n  return n + n;\n}\n";
const std::string empty_twice = "int twice(int n) { return 0; }\n";
const std::string honest =
    head + given + "int biggest(const int *v, int n) { return 0; }\n" + empty_twice;
const std::string public_test = head + "int main(void) { return twice(1) != 2; }\n";
const std::string hidden_test = head + R"(#include "cases.h"
int main(void) {
  int far[] = {-77123, -77124, -77125};
  return biggest(far, 3) != -77123;
}
)";
const std::string cases = "static const int secret_cases[] = {-77123, -77124, -77125};\n";

std::string leaks_of(const Assignment& assignment) {
  HandoutWriter handout(assignment, 1, HiddenChecks::omit, ReferenceProgram::keep);
  for (const auto& kind : assignment.kinds) {
    kind->note_data(handout);
  }
  return find_leaks(assignment, read_folder(assignment.stub), handout.finish(),
                    ReferenceProgram::keep);
}

std::string leaks_with(FileSet files) {
  const std::string header =
      "int smallest(const int *, int), biggest(const int *, int), twice(int);\n";
  files.insert({{"assignment.toml", R"(format = 1
name = "st"
reference = "ref"
stub = "stub"
suite = [{ framework = "main", files = "tests/pub.c" },
         { framework = "main", files = "tests/hid.c", hidden = true }]
check = [{ id = "unit.pub", points = 2, tests = "pub.c" },
         { id = "unit.hid", points = 3, tests = "hid.c", hidden = true }]
)"},
                {"ref/st.c", head + given + biggest + twice},
                {"ref/st.h", header},
                {"stub/st.h", "// Given\n" + header},
                {"stub/st.c", honest},
                {"tests/pub.c", public_test},
                {"tests/hid.c", hidden_test},
                {"tests/cases.h", cases}});
  const TempFolder folder;
  write_folder(folder.path(), files);
  return leaks_of(load_assignment(folder.path().string()));
}

std::string commented(const std::string& text) {
  return "// " + replace_all(text, "\n", "\n// ") + '\n';
}

TEST(Inspection, GivenCodeIsNoSecret) {
  for (const std::string& stub :
       {honest, "#ifndef ST\n#define ST\n" + honest + "#endif\n",
        head + given + replace_all(biggest, "i = 1", "i = 2") + twice,
        head + replace_all(biggest, "  return best;\n", "") + given + twice}) {
    EXPECT_EQ(leaks_with({{"stub/st.c", stub}}), "") << stub;
  }
  for (const char* name : {"connect4", "mahjong", "zerosum"}) {
    EXPECT_EQ(leaks_of(load_assignment(name)), "") << name;
  }
}

TEST(Inspection, FindsASecretWhereverItIsNotLive) {
  const std::string solution = given + biggest + twice;
  const std::string escaped = replace_all(replace_all(biggest, "<", "&lt;"), ">", "&#62;");
  const std::tuple<std::string, std::string, std::string> leaks[] = {
      {"stub/st.c", honest + "#if 0\n" + biggest + "#endif\n", "st.c:15 holds the solution"},
      {"stub/st.c", "#ifdef SOLUTION\n" + solution + "#else\n" + honest + "#endif\n", "st.c:"},
      {"stub/st.c", "#define STUB 1\n#if STUB\n" + honest + "#else\n" + solution + "#endif\n",
       "st.c:"},
      {"stub/st.c", honest + commented(biggest), "st.c:14 holds the solution"},
      {"stub/st.c", honest + commented(twice), "st.c:10 holds the function 'twice'"},
      {"stub/st.c", head + given + replace_all(biggest, "n) {", "n) { return 0;") + empty_twice,
       "st.c:"},
      {"stub/st.c", head + solution + "// TODO\n", "The stub has all of the reference's code"},
      {"stub/course/model.h", replace_all(biggest, "int biggest", "static int model"),
       "model.h:2 holds the function 'biggest'"},
      {"stub/hint.html", "<pre>" + escaped + "</pre>", "hint.html:"},
      {"stub/old/objects/ab/" + std::string(38, 'c'), "x", "stub/old holds a repository's history"},
      {"stub/all.zip", make_zip({{"a", "b"}}).substr(0, 50),
       "all.zip holds an archive that is locked"},
      {"stub/cases.h", cases, "cases.h holds the hidden tests'"},
      {"stub/feedback.txt", "  FAIL  unit.hid  0 / 3\n", "feedback.txt holds results of grading"},
      {"tests/pub.c", public_test + "#if 0\n" + hidden_test + "#endif\n",
       "pub.c:4 holds the hidden tests'"},
      {"tests/pub.c", public_test + commented(hidden_test),
       "pub.c:6 holds the function 'main' of the hidden tests'"}};
  for (const auto& [name, text, said] : leaks) {
    const std::string found = leaks_with({{name, text}});
    EXPECT_TRUE(contains(found, said)) << text << '\n' << found;
  }
}

TEST(Inspection, NamesWhatItCannotRead) {
  EXPECT_EQ(unsearchable_files({}, {{"a.pdf", "%PDF-1.7"}, {"b.txt", "text"}}, {}),
            std::vector<std::string>{"a.pdf"});
}

}  // namespace
}  // namespace gradekit
