#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include "harness/results/tally.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

using Form = ResultFormat::Form;

// "a+ b- c~": passed, failed, skipped.
std::string summary(const ResultFormat& format, std::string_view text) {
  std::vector<std::string> words;
  for (const ReportedTest& test : read_reported_tests(format, text)) {
    words.push_back(test.name + "+-~"[static_cast<int>(test.verdict)]);
  }
  return join(words, " ");
}

// The same, with "?" for one that is missing.
std::string tallied(const ResultFormat& format, std::string_view reference, std::string_view text) {
  const auto names = names_of_tests(read_reported_tests(format, reference));
  std::vector<std::string> words;
  for (const TalliedTest& test : tally_tests(names, read_reported_tests(format, text)).tests) {
    words.push_back(test.name + "+-~?"[static_cast<int>(test.verdict)]);
  }
  return join(words, " ");
}

TEST(Results, TapAfterOutputWithoutANewline) {
  EXPECT_EQ(
      summary({Form::tap}, "1 2 ok 1 - a\n3not ok 2 - b\npush ok 9 times\n# ok 3 c\nok 3 d\n"),
      "a+ b- d+");
}

TEST(Results, Tap) {
  const char* text =
      "1..5\nok 1 - adds\r\nnot ok 2 - carries\n# got 3\n    ok 1 - subtest\nok 3\n"
      "ok 4 - slow # SKIP no time\nnot ok 5 - later # todo\nokay\n";
  EXPECT_EQ(summary({Form::tap}, text), "adds+ carries- 3+ slow~ later~");
  EXPECT_TRUE(read_reported_tests({Form::tap}, text).at(1).message.starts_with("got 3"));
}

TEST(Results, UnityInColourAndWithFixtures) {
  EXPECT_EQ(summary({Form::unity},
                    "debugt.c:9:one:\033[42mPASS\033[0m\nt.c:12:two:FAIL: Expected 1 Was 2\n"
                    "t.c:15:three:IGNORE\nTEST(list, push) PASS\n"
                    "TEST(list, pop)t.c:30::FAIL: no\n3 Tests 1 Failures 1 Ignored\nFAIL\n"),
            "one+ two- three~ TEST(list, push)+ TEST(list, pop)-");
}

TEST(Results, JunitThatIsCutShort) {
  const char* text = R"(<?xml version="1.0"?><testsuite name="all">
<!-- <testcase name="commented"/> -->
<testcase classname="A" name="x &lt; y"/>
<testcase name='a>b'><failure><![CDATA[</testcase> was 2]]></failure></testcase>
<testcase name="off"><skipped/></testcase><testcase name="thrown"><error message="e"/></testcase>
<testcase name="open">)";
  EXPECT_EQ(summary({Form::junit}, text), "A.x < y+ a>b- off~ thrown-");
  EXPECT_EQ(read_reported_tests({Form::junit}, text).at(1).message, "</testcase> was 2");
}

TEST(Results, APassWithinAFailureIsNone) {
  EXPECT_EQ(summary({Form::patterns, "", "ok", "not ok"}, "ok\nnot ok\nok ok\n"), "+ - + +");
}

TEST(Tally, ATestThatIsMissingHasNotPassedAndNonePassesTwice) {
  EXPECT_EQ(tallied({Form::unity}, "t:1:a:PASS\nt:2:b:PASS\nt:3:c:IGNORE\nt:4:d:PASS",
                    "t:1:a:PASS\nt:1:a:PASS\nt:9:new:PASS\nt:4:d:PASS\nt:4:d:FAIL"),
            "a+ b? d-");
}

TEST(Tally, SeveralLinesForOneFailureCostOneTest) {
  const char* reference = "1 good\n2 good\n3 good\n";
  const char* text = "1 good\n2 bad\n2 bad\n2 bad\n3 good\n";
  EXPECT_EQ(tallied({Form::patterns, "", "(.) good", "(.) bad"}, reference, text), "1+ 2- 3+");
  EXPECT_EQ(tallied({Form::patterns, "", "good", "bad"}, reference, text), "#1+ #2- #3+");
}

TEST(Tally, ANumberedTestMayChangeItsDescription) {
  EXPECT_EQ(tallied({Form::tap}, "ok 1 took 3 ms\nok 2 same\nok 3 same\nok 4 last",
                    "ok\nok 1 took 5 ms\nok 2 same\nnot ok 3 same"),
            "took 3 ms+ same+ same #2- last?");
}

RC_GTEST_PROP(Tally, ARunPassesJustWhatItSaysAgainstItself, ()) {
  const auto lines = *rc::gen::container<std::vector<std::string>>(
      rc::gen::element<std::string>("ok", "not ok", "ok 1", "ok 2 a", "not ok 3 a", "ok b", "x"));
  const auto reported = read_reported_tests({Form::tap}, join(lines, "\n"));
  const Tally tally = tally_tests(names_of_tests(reported), reported);
  RC_ASSERT(tally.tests.size() == reported.size());
  for (std::size_t i = 0; i < reported.size(); ++i) {
    RC_ASSERT(static_cast<int>(tally.tests[i].verdict) == static_cast<int>(reported[i].verdict));
  }
}

}  // namespace
}  // namespace gradekit
