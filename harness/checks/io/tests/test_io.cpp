#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <sstream>

#include "harness/checks/io/diff.hpp"

namespace gradekit {
namespace {

using Mode = Comparison::Mode;

bool accepts(std::string_view expected, std::string_view actual,
             const Comparison& comparison = {}) {
  return !first_difference(expected, actual, comparison);
}

Finding explain(std::string_view expected, std::string_view actual, const Comparison& how = {}) {
  return explain_difference("the output", expected, actual,
                            first_difference(expected, actual, how).value(), how);
}

TEST(Comparison, LinesIgnoreOnlyTrailingSpace) {
  EXPECT_TRUE(accepts("a b\nc\n", "a b \t\r\nc"));
  EXPECT_TRUE(accepts("a\n", "a\n\n\n"));
  EXPECT_TRUE(accepts("", " \n"));
  for (const char* wrong : {"a  b\nc\n", " a b\nc\n", "a b\n\nc\n", "a b\n", "a b\nc\nd\n", ""}) {
    EXPECT_FALSE(accepts("a b\nc\n", wrong)) << wrong;
  }
}

TEST(Comparison, ExactCountsEveryByte) {
  EXPECT_TRUE(accepts("a \n", "a \n", {Mode::exact}));
  for (const char* wrong : {"a\n", "a ", "a \r\n", "a \n\n"}) {
    EXPECT_FALSE(accepts("a \n", wrong, {Mode::exact})) << wrong;
  }
}

TEST(Comparison, WordsAgreeWithAStream) {
  const auto words = [](const std::string& text) {
    std::istringstream stream(text);
    return std::vector<std::string>(std::istream_iterator<std::string>(stream), {});
  };
  const auto texts = rc::gen::resize(
      5, rc::gen::container<std::string>(rc::gen::element('a', 'a', 'b', ' ', '\n', '\t')));
  EXPECT_TRUE(rc::check([&] {
    for (int i = 0; i < 20; ++i) {
      const std::string expected = *texts;
      const std::string actual = *texts;
      RC_ASSERT(accepts(expected, actual, {Mode::words}) == (words(expected) == words(actual)));
      for (const Mode mode : {Mode::lines, Mode::exact, Mode::words}) {
        const bool same = essence(expected, {mode}) == essence(actual, {mode});
        RC_ASSERT(accepts(expected, actual, {mode}) == same);
        if (!same) {
          RC_ASSERT(!explain(expected, actual, {mode}).message.empty());
        }
      }
    }
  }));
}

TEST(Comparison, CaseCanBeIgnoredBeyondAscii) {
  EXPECT_TRUE(accepts("Café OK", "CAFÉ ok", {.ignore_case = true}));
  EXPECT_FALSE(accepts("Café OK", "CAFE ok", {.ignore_case = true}));
  EXPECT_FALSE(accepts("a\xFF", "a\xFE", {.ignore_case = true}));
}

TEST(Comparison, NumbersMayBeOffByTheTolerance) {
  const Comparison close{.tolerance = 0.01};
  for (const char* right : {"x=3.15, y=0.", "x=3.13, y=-0.00.", "x=+314e-2, y=.001."}) {
    EXPECT_TRUE(accepts("x=3.14, y=0.", right, close)) << right;
  }
  for (const char* wrong : {"x=3.151, y=0.", "x=-3.14, y=0.", "x=nan, y=0.", "z=3.14, y=0.",
                            "x=3.14, y=0", "x=3.14, y=1e99999.", "x=3.14, y=-"}) {
    EXPECT_FALSE(accepts("x=3.14, y=0.", wrong, close)) << wrong;
  }
  EXPECT_FALSE(accepts("1000", "1001", close));
  EXPECT_TRUE(accepts("1000", "1001", {.relative_tolerance = 0.001}));
  EXPECT_FALSE(accepts("item1", "item2", {.tolerance = 5}));
  EXPECT_FALSE(accepts("9223372036854775807", "9223372036854775806", {.tolerance = 0.01}));
}

TEST(Comparison, APatternMustMatchEverything) {
  EXPECT_TRUE(accepts("Took \\d+ ms\nDone\n", "Took 12 ms \r\nDone", {Mode::pattern}));
  EXPECT_FALSE(accepts("Took \\d+ ms", "Took 12 ms\nand more", {Mode::pattern}));
  EXPECT_TRUE(accepts("(?s).*done.*", "a\nDONE\nb", {Mode::pattern, true}));
  EXPECT_FALSE(accepts("(a*)*b", std::string(200'000, 'a'), {Mode::pattern}));
  EXPECT_EQ(pattern_error("a("), "missing ): a(");
}

TEST(Diff, ShowsAMissingLineAmongItsNeighbours) {
  const Finding finding = explain("1\n2\n3\n4\n5\n6\n7\n", "1\n2\n3\n5\n6\n7\n");
  EXPECT_EQ(finding.message, "Line 4 of the output is wrong.");
  EXPECT_EQ(finding.details, "- expected, + yours\n  2\n  3\n- 4\n  5\n");
}

TEST(Diff, ShowsWhatCannotBeSeen) {
  const Finding spaces = explain("a b\n", "a\t b\n");
  EXPECT_EQ(spaces.message, "Line 1 of the output differs in white space.");
  EXPECT_EQ(spaces.expected, "a·b");
  EXPECT_EQ(spaces.actual, "a\\t·b");
  EXPECT_EQ(explain("a\n", "a", {Mode::exact}).actual, "a (no newline)");
  EXPECT_EQ(explain("a\n", "a\r\n", {Mode::exact}).actual, "a\\r");
  EXPECT_EQ(explain("a b\n", "a\u00A0b\n").actual, "a\\u00A0b");
}

TEST(Diff, SaysWhereTheOutputEnds) {
  EXPECT_EQ(explain("a\nb\n", "a\n").message, "Line 2 of the output is missing.");
  EXPECT_EQ(explain("a\n", "a\nb\n").message, "Line 2 of the output should not be there.");
  EXPECT_EQ(explain("a\n", "").message, "There is nothing in the output.");
}

TEST(Diff, KeepsTheExpectedLinesTogether) {
  EXPECT_EQ(explain("=\n|\n|\n|\n=\n", "x\n").details,
            "- expected, + yours\n- =\n- |\n- |\n- |\n- =\n+ x\n");
}

TEST(Diff, ShowsALongLineOfBytesThatAreNoText) {
  EXPECT_TRUE(explain("ok\n", std::string(200, '\x90')).actual.starts_with("\\x90\\x90"));
}

TEST(Diff, PutsTheDifferenceInWords) {
  EXPECT_EQ(explain("Sum: 12\n", "Sum:12\n").mismatch.words, "a space is missing");
  EXPECT_EQ(explain("Sum: 12\n", "Sum: 13\n").mismatch.words, R"("13" where "12" was expected)");
  EXPECT_EQ(explain("Sum: 12\n", "Sum: 13\n").mismatch.column, 7);
  EXPECT_EQ(explain("né 1.0 a\n", "né 1.01 b\n", {.tolerance = 0.1}).mismatch.column, 9);
}

TEST(Diff, TellsASlipFromAnotherAnswer) {
  using Kind = OutputMismatch::Kind;
  EXPECT_EQ(explain("a\nb\n", "ab\n").mismatch.kind, Kind::white_space);
  EXPECT_EQ(explain("##\n##\n##\n", "###\n###\n").mismatch.kind, Kind::other);
  EXPECT_EQ(explain("Yes\n", "YES\n").mismatch.kind, Kind::letter_case);
  EXPECT_EQ(explain("Yes.\n", "Yes\n").mismatch.kind, Kind::punctuation);
  EXPECT_EQ(explain("1.5\n", "15\n").mismatch.kind, Kind::other);
}

TEST(Diff, StaysShort) {
  const std::string start(5000, 'x');
  const Finding wide = explain(start + "right" + start, start + "wrong" + start);
  EXPECT_LT(wide.actual.size(), 120U);
  EXPECT_NE(wide.actual.find("wrong"), std::string::npos);
  std::string flood;
  for (int i = 0; i < 100'000; ++i) {
    flood += "again\n";
  }
  EXPECT_LT(explain("once\n", flood).details.size(), 200U);
}

}  // namespace
}  // namespace gradekit
