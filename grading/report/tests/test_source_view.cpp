#include <gtest/gtest.h>

#include "grading/report/pages.hpp"
#include "grading/report/source_view.hpp"
#include "grading/report/tests/samples.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

TEST(SourceView, HighlightsEachLineOnItsOwn) {
  const std::vector<Html> lines =
      highlighted_lines("a.cpp", "int print=1;/* if\r\n<b> */\n\nf(\"//é\");");
  ASSERT_EQ(lines.size(), 4U);
  EXPECT_EQ(lines[0].markup, R"(<span class="k">int </span>print=<span class="l">1</span>;)"
                             R"(<span class="c">/* if</span>)");
  EXPECT_EQ(lines[1].markup, R"(<span class="c">&lt;b&gt; */</span>)");
  EXPECT_EQ(lines[2].markup, "");
  EXPECT_EQ(lines[3].markup, R"(f(<span class="l">&quot;//é&quot;</span>);)");
}

TEST(SourceView, PutsFindingsUnderTheirLines) {
  const std::string page = student_page(with_sources(mixed_result()), Audience::student);
  for (const char* part : {"</code></div>\n<div class=\"remark mild\"><strong>Warning:",
                           R"(href="#line-Stack.cpp-12")", R"(id="line-Stack.cpp-12")",
                           "<strong>pop on an empty stack:</strong> pop() crashed."}) {
    EXPECT_TRUE(contains(page, part)) << part;
  }
}

TEST(SourceView, KeepsARemarkWhoseLineCannotBeShown) {
  const FileSet files = {{"a.cpp", "x\n"}, {"big.cpp", std::string(300'000, '\n')}, {"a.txt", "y"}};
  const std::string view = source_view(files, {{{"a.cpp", 9}, "bad", "Past", "the end"},
                                               {{"big.cpp", 2}, "bad", "In", "a huge file"}})
                               .markup;
  EXPECT_TRUE(contains(view, "Past, line 9:") && contains(view, "In, line 2:")) << view;
  EXPECT_LT(view.size(), 1000U);
  EXPECT_FALSE(contains(view, "a.txt"));
}

}  // namespace
}  // namespace gradekit
