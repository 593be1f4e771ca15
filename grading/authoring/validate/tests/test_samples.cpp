#include <gtest/gtest.h>

#include "grading/authoring/validate/samples.hpp"
#include "harness/tests/support/lab.hpp"
#include "harness/util/error.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

// The first line of the error.
std::string mistake_refusal(const std::string& edit) {
  const Lab lab("mistakes = 'm.toml'\n[[check]]\nid = 'a'\npoints = 1\nrun = [{output = '1'}]\n",
                {{"reference/sum.cpp", "int sum(int a, int b) {\n  return a + b;\n}\n"},
                 {"m.toml",
                  "format = 1\n[[mistake]]\nid = 'm'\nsays = 's'\ncaught_by = 'a'\n"
                  "[[mistake.edit]]\n" +
                      edit}});
  try {
    load_samples(load_assignment(lab.path() / "lab"));
  } catch (const Error& error) {
    return replace_all(split_lines(error.what()).front(), lab.path().string() + "/lab/", "");
  }
  return "accepted";
}

TEST(Samples, RefusesAnEditThatDoesNotApplyOnce) {
  EXPECT_EQ(mistake_refusal("file = 'sum.cpp'\nfind = '+'\nreplace = '-'\n"), "accepted");
  EXPECT_EQ(mistake_refusal("file = 'sum.cpp'\nfind = 'b + a'\nreplace = 'a'\n"),
            "m.toml:8: this edit no longer applies: the text is not in the reference's sum.cpp");
  EXPECT_EQ(mistake_refusal("file = 'sum.cpp'\nfind = ' a'\nreplace = ' b'\n"),
            "m.toml:8: this text is in sum.cpp more than once (lines 1 and 2); add some of what "
            "surrounds it");
  EXPECT_EQ(mistake_refusal("file = 'sum.cpp'\nfind = '+'\nreplace = '+'\n"),
            "m.toml:3: this is the same as the reference: it needs an edit that changes it");
}

}  // namespace
}  // namespace gradekit
