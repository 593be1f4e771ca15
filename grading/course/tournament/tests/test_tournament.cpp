#include <gtest/gtest.h>

#include <algorithm>

#include "grading/course/tournament/folder.hpp"
#include "grading/course/tournament/page.hpp"
#include "harness/util/error.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

Lineup lineup_of(std::size_t entries) {
  Lineup lineup{"A game", "rules", 1, {1, 2, 1, 3, 20}, {{}, {}, {"first", "second"}, "plain"}};
  for (std::size_t i = 0; i < entries; ++i) {
    const std::string id(1, static_cast<char>('a' + i));
    lineup.entrants.push_back({id, "", id});
  }
  return lineup;
}

// The stronger always wins, and equals win as side 0. The baseline's strength is 0.
std::vector<PlayedMatch> play(const Lineup& lineup, std::vector<int> strengths) {
  strengths.push_back(0);
  std::vector<PlayedMatch> matches;
  for (const Pairing& pairing : pair_up(lineup)) {
    PlayedMatch& match = matches.emplace_back(PlayedMatch{pairing});
    const int lead = strengths[pairing.first] - strengths[pairing.second];
    for (int game = 0; game < 2 * pairing.openings; ++game) {
      match.games.push_back({{}, lead == 0 ? 0 : lead > 0 ? game % 2 : 1 - game % 2, ""});
    }
  }
  return matches;
}

// "id:rank:points" of each entry, the best first.
std::string awards(const std::vector<int>& strengths) {
  const Lineup lineup = lineup_of(strengths.size());
  std::vector<std::string> parts;
  for (const Place& place : rank_players(lineup, play(lineup, strengths))) {
    if (place.player != lineup.baseline()) {
      parts.push_back(
          fmt::format("{}:{}:{}", lineup.entrants[place.player].id, place.rank, place.points));
    }
  }
  return join(parts, " ");
}

TEST(Standings, PointsRiseWithRankFromTheBaselineUp) {
  EXPECT_EQ(awards({1, -1, 3, 0, 2}), "c:1:20 e:2:15.75 a:3:11.5 d:4:3 b:5:0");
  EXPECT_EQ(awards({1}), "a:1:20");
  EXPECT_EQ(awards({-1}), "a:1:0");
  EXPECT_EQ(awards({}), "");
}

TEST(Standings, EqualResultsEarnEqualPoints) {
  EXPECT_EQ(awards({2, 2, 1, 1}), "a:1:20 b:1:20 c:3:8.67 d:3:8.67");
  EXPECT_EQ(awards({0, 0, 0}), "a:1:3 b:1:3 c:1:3");
}

TEST(Standings, RatingsFollowScoresAndNarrowWithMoreGames) {
  Lineup lineup = lineup_of(2);
  const std::vector<Place> few = rank_players(lineup, play(lineup, {1, -1}));
  EXPECT_NEAR(few[1].rating, 1500, 0.5);
  EXPECT_GT(few[0].rating, 1700);
  EXPECT_NEAR(few[0].rating - 1500, 1500 - few[2].rating, 0.5);

  // Five games at even odds: 1.96 * (400 / ln 10) / sqrt(5 / 4).
  EXPECT_NEAR(rank_players(lineup, play(lineup, {0, 0}))[0].rating_margin, 304.5, 0.1);
  lineup.settings.openings = lineup.settings.baseline_openings = 20;
  EXPECT_NEAR(rank_players(lineup, play(lineup, {0, 0}))[0].rating_margin, 75.7, 0.1);
}

TEST(TournamentOutput, AStudentsTextStaysTextOrIsLeftOut) {
  Lineup lineup = lineup_of(1);
  lineup.entrants[0].name = "=Zed <script>";
  lineup.absentees.push_back({"Yan", "It did not build."});
  std::vector<PlayedMatch> matches = play(lineup, {-1});
  matches[0].games[0].forfeit = "Zed threw </div>";
  const std::vector<Place> places = rank_players(lineup, matches);
  EXPECT_TRUE(contains(standings_csv(lineup, places), "\na,'=Zed <script>,1,0,0,0,0,2,1,0.000,"));
  const std::string page = tournament_page(lineup, matches, places, Names::shown);
  EXPECT_TRUE(contains(page, "Zed &lt;script&gt;") && contains(page, "threw &lt;/div&gt;"));
  const std::string anonymous = tournament_page(lineup, matches, places, Names::hidden);
  EXPECT_FALSE(contains(anonymous, "Zed") || contains(anonymous, "Yan"));
}

TEST(TournamentFolder, RefusesAnotherFolderAndAnotherTournamentsShard) {
  const TempFolder temp;
  write_file(temp.path() / "grades/index.html", "the class");
  EXPECT_THROW(TournamentFolder(temp.path() / "grades").claim(), Error);

  TournamentFolder(temp.path() / "one").begin(lineup_of(0), {1, 2});
  TournamentFolder(temp.path() / "two").begin(lineup_of(1), {2, 2});
  EXPECT_THROW(merge_tournament({temp.path() / "one", temp.path() / "two"}, temp.path() / "all"),
               Error);
  EXPECT_FALSE(fs::exists(temp.path() / "all"));
}

TEST(TournamentSettings, AreRefusedWithFileLineAndCause) {
  try {
    read_tournament_settings(Table::parse("base_points = 3\nmax_points = 2", "a.toml"));
    FAIL();
  } catch (const Error& error) {
    EXPECT_TRUE(std::string(error.what())
                    .starts_with("a.toml:2: 'max_points' cannot be less than 'base_points'"));
  }
}

}  // namespace
}  // namespace gradekit
