#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include "grading/course/similarity/masking.hpp"
#include "grading/course/similarity/page_parts.hpp"
#include "grading/course/similarity/pair_evidence.hpp"
#include "grading/course/similarity/similarity_folder.hpp"
#include "grading/course/similarity/tests/invented_code.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

Work work(const std::string& id, const std::string& code) {
  return {.id = id, .files = {{"main.c", code}}};
}

// Beside twelve independent works that start with `stub`.
Comparison in_class(std::vector<Work> works, const std::string& stub = "") {
  for (unsigned other = 100; other < 112; ++other) {
    works.push_back(work(fmt::format("other{}", other), stub + invented_function(other)));
  }
  BaseCode base;
  base.add({{"stub.c", stub}});
  return {std::move(works), std::move(base)};
}

std::vector<std::string> ids_in(const Comparison& comparison, const WorkGroup& group) {
  std::vector<std::string> ids;
  for (const std::size_t place : group.works) {
    ids.push_back(comparison.works()[place].id);
  }
  return ids;
}

using Ids = std::vector<std::string>;

TEST(Comparison, OrderLayoutCommentsAndValuesMakeNoDifference) {
  const std::string first = invented_function(1);
  const std::string second = invented_function(2);
  const Work shuffled = {
      .id = "b",
      .files = {{"a.c", "// Mine\n" + replace_all(second, " ", "\n\t")},
                {"b.c", replace_all(replace_all(first, "7", "0x7"), "int ", "const long ")}}};
  const Comparison comparison = in_class({work("a", first + second), shuffled});
  EXPECT_EQ(comparison.pairs().front().score, 1);
  ASSERT_EQ(comparison.groups().size(), 1);
  EXPECT_EQ(ids_in(comparison, comparison.groups().front()), (Ids{"a", "b"}));
}

TEST(Comparison, ARenamedAndPaddedCopyComesFirst) {
  for (const char* padding : {"", "  srand(1);\n"}) {
    const Comparison comparison =
        in_class({work("a", invented_function(1)), work("b", invented_function(1, "my", padding))});
    EXPECT_EQ(comparison.pairs().front().b, 1);
    EXPECT_GT(comparison.pairs()[0].score, 2 * comparison.pairs()[1].score);
  }
}

TEST(Comparison, TheStubNeverCountsThoughItIsEdited) {
  const std::string stub = invented_function(7) + invented_function(8);
  const std::string renamed = invented_function(8, "my") + invented_function(7, "my");
  const Comparison comparison = in_class(
      {work("idle", stub), work("tidy", renamed), work("terse", replace_all(stub, "\n", " ")),
       work("a", renamed + invented_function(1)), work("b", renamed + invented_function(2))},
      stub);
  EXPECT_EQ(comparison.left_out().size(), 3);
  EXPECT_TRUE(comparison.groups().empty());
  EXPECT_LT(comparison.pairs().front().score, 0.25);
}

TEST(Comparison, TheSameFewLinesRankBelowACopy) {
  const std::string little = "int twice(int x) { return x + x; }";
  const Comparison comparison =
      in_class({work("a", little), work("b", little), work("c", invented_function(1)),
                work("d", invented_function(1, "my"))});
  EXPECT_EQ(comparison.pairs()[0].a, 2);
  EXPECT_TRUE(comparison.stands_out(comparison.pairs()[0]));
  EXPECT_TRUE(comparison.is_short(comparison.pairs()[1]));
  EXPECT_EQ(comparison.caveat(), ClassCaveat::none);
  EXPECT_EQ(Comparison({work("a", little), work("b", little)}, {}).caveat(),
            ClassCaveat::too_short);
}

TEST(Comparison, ALargeRingIsOneGroupInOrderOfTimeAndHidesNoOtherPair) {
  std::vector<Work> works = {work("a", invented_function(2)),
                             work("b", invented_function(2, "my"))};
  Ids ring;
  for (int day = 25; day >= 10; --day) {
    works.push_back(work(fmt::format("ring{}", day), invented_function(1)));
    works.back().submitted_at = fmt::format("2031-01-{}T12:00:00Z", day);
    ring.insert(ring.begin(), works.back().id);
  }
  const Comparison comparison = in_class(works);
  ASSERT_EQ(comparison.groups().size(), 2);
  EXPECT_EQ(ids_in(comparison, comparison.groups()[0]), ring);
  EXPECT_EQ(comparison.groups()[1].links, std::vector<std::size_t>{120});
  EXPECT_EQ(pairs_to_list(comparison, {}).back(), 120);
}

TEST(Comparison, MoreWorksThanOneBlockOfRowsAreAllPaired) {
  std::vector<Work> works;
  for (unsigned seed = 0; seed < 70; ++seed) {
    works.push_back(work(std::to_string(seed), invented_function(seed % 67)));
  }
  works.push_back(work("70", invented_function(65)));
  const Comparison comparison(works, {});
  EXPECT_EQ(comparison.pairs().size(), 71 * 70 / 2);
  EXPECT_EQ(comparison.count_at_least(1), 4);
  EXPECT_EQ(comparison.count_at_least(0.3), 4);
}

TEST(PairEvidence, HasThePassagesAndWhatFewOthersHave) {
  const std::string copied = invented_function(1);
  const std::string usual = invented_function(100) + "// What everybody writes here\n";
  std::vector<Work> works = {
      work("a", copied + usual + "// Recieve teh numbers\n"),
      work("b", "/* RECIEVE teh numbers. */\n" + invented_function(1, "my") + usual),
      work("c", usual + invented_function(3)), work("d", usual + invented_function(4))};
  for (Work& one : works) {
    one.wrong_answers = {{"all", "same"}, {"few", one.id < "c" ? "odd" : one.id}};
  }
  const Comparison comparison = in_class(works);
  const PairEvidence evidence = evidence_for(comparison, {0, 1});
  ASSERT_EQ(evidence.passages.size(), 2);
  EXPECT_EQ(evidence.passages[0].others, 0);
  EXPECT_EQ(*evidence.passages[0].sides[0].lines.begin(), 0);
  EXPECT_EQ(*evidence.passages[0].sides[1].lines.begin(), 1);
  EXPECT_EQ(evidence.passages[0].sides[1].lines.size(), 14);
  EXPECT_EQ(evidence.passages[1].others, 3);
  ASSERT_EQ(evidence.traits.size(), 1);
  EXPECT_EQ(evidence.traits[0].token.text, "// Recieve teh numbers");
  ASSERT_EQ(evidence.answers.size(), 1);
  EXPECT_EQ(evidence.answers[0].answer->check, "few");
}

TEST(NameMask, BlotsOutPeopleAndKeepsTheCode) {
  NameMask mask;
  mask.add_authors_of({.identifiers = {"zfake", "Zoë Max", "zf@example.org"}});
  EXPECT_EQ(
      mask.applied_to("/* Lab 1, Una Unknown */\nint max, zfake_sum; // by ZOE Max, 20310001\n"
                      "// Author: Una\nputs(\"una@example.org says hi\");"),
      "/* xxx x, xxx xxxxxxx */\nint max, xxxxx_sum; // by xxx xxx, xxxxxxxx\n"
      "// Author: xxx\nputs(\"xxx@xxxxxxx.xxx says hi\");");
}

TEST(NameMask, FindsANameWhateverItIsJoinedTo) {
  NameMask mask;
  mask.add_authors_of({.identifiers = {"Li Wu", "Иван Петров", "王小明", "สมชาย ใจดี", "Nick Fake",
                                       "nunezjose", "obrienmaeve_771235", "obrienmaeve"}});
  // What stands between « and » is to be blotted out, and nothing else.
  for (const std::string marked :
       {R"(puts("Name:\t«Li Wu»\n«Иван»\n«王小明»\t«li»%s«wu»\033[1m«nick»");)",
        R"(open("C:\«nick»");)", "// 这是«王小明»的作业，«小明»和«Wu»写的", "// ของ«สมชาย»ครับ",
        "// “«Nick»”—«Fake»", "int «LiWu»_count, «li_wu», my«WuLi»2, «liwu», «nickfakesum»;",
        "// «José Núñez» wrote this, thanks «MAEVE O'BRIEN» / «Núñez» / «O’Brien»",
        "int li, list, wu2, nickel; // a list of nickels, 王国"}) {
    std::string source = "int a; ";
    std::string expected = source;
    for (const std::string& piece :
         split(replace_all(replace_all(marked, "«", "|!"), "»", "|"), '|')) {
      const bool is_name = piece.starts_with('!');
      for (const char c : piece.substr(is_name ? 1 : 0)) {
        source += c;
        expected += is_name && !contains(" _'", {&c, 1}) ? 'x' : c;
      }
    }
    EXPECT_EQ(mask.applied_to(source), expected);
  }
}

TEST(Comparison, AGroupIsOrderedByInstantWhateverTheOffsets) {
  std::vector<Work> works;
  for (const char* time : {"2031-02-03T10:00:00-08:00", "2031-13-45T00:00:00Z",
                           "2031-02-03T12:00:00-05:00", "2031-02-03T17:30:00Z", ""}) {
    works.push_back(work(std::to_string(works.size()), invented_function(1)));
    works.back().submitted_at = time;
  }
  const Comparison comparison = in_class(works);
  EXPECT_EQ(ids_in(comparison, comparison.groups().at(0)), (Ids{"2", "3", "0", "1", "4"}));
}

RC_GTEST_PROP(Comparison, AnyTextHasAScoreAndAPage, ()) {
  const auto texts =
      rc::gen::map(rc::gen::container<Ids>(rc::gen::element<std::string>(
                       "{", "}", "(", ")", ";", "int x", "x+y*x-y+1", "\n", "#", "\\", "\"", "'",
                       "/*", "*/", "//", "R\"(", "std", "::", "\xff", "<img>", "@", " ")),
                   [](const Ids& parts) { return join(parts, ""); });
  const std::string both = "a = b + c * d - e / f;" + *texts;
  const Comparison comparison({work("a", both + *texts), work("b", both + *texts)}, {});
  const ScoredPair pair = comparison.pairs().at(0);
  RC_ASSERT(pair.score > 0 && pair.score <= 1);
  const SimilarityView view(comparison, "", {0}, SimilarityView::Names::hidden);
  RC_ASSERT(view.files(0)[0].text.size() == comparison.works()[0].files.at("main.c").size());
  RC_ASSERT(!contains(pair_page(view, 0, evidence_for(comparison, pair)), "<img"));
}

}  // namespace
}  // namespace gradekit
