#include <gtest/gtest.h>

#include <algorithm>

#include "harness/tests/support/shell.hpp"
#include "model/generators.hpp"
#include "oracle/solver.hpp"

namespace connect4 {
namespace {

using gradekit::shell;

// The assignment's text, word for word.
Scores plain_scores(Grid& grid, char mover, int plies) {
  Scores scores{};
  for (int col = 0; col < column_count; ++col) {
    if (!grid.allows(col) || plies == 0) {
      scores[col] = grid.allows(col) ? 50 : -1;
      continue;
    }
    grid.addMove(col, mover);
    const bool won = grid.wins_for(mover);
    scores[col] = plies == 1 || won || grid.is_full()
                      ? (won ? 100 : 50)
                      : 100 - std::ranges::max(plain_scores(grid, other(mover), plies - 1));
    grid.removeMove(col);
  }
  return scores;
}

TEST(Solver, AgreesWithPlainRecursionAtEveryDepth) {
  // One tiny table serves all depths, so entries are both shared and evicted.
  Solver solver(4);
  for (std::uint64_t seed = 0; seed < 250; ++seed) {
    const int fewest_moves = seed % 2 == 0 ? 0 : 26;
    const Question question = random_question({.fewest_moves = fewest_moves}, seed);
    const Position position = question.position();
    Grid grid = Grid::after(question.moves);
    for (const int plies : {3, 0, 1, 2, 42, 4, 5, 6, 7, 8, 9, 12}) {
      if (plain_cost(position, plies, 3'000) <= 3'000) {
        ASSERT_EQ(solver.scores(position, plies), plain_scores(grid, position.to_move(), plies))
            << question.moves << " at " << plies;
      }
    }
  }
}

TEST(Solver, GivesMirroredScoresForAMirroredOpening) {
  Solver solver(16);
  Scores left = solver.scores(Position::after("1211244"), 13);
  std::ranges::reverse(left);
  EXPECT_EQ(solver.scores(Position::after("5455422"), 13), left);
  EXPECT_EQ(Solver(16).scores(Position::after("5455422"), 13), left);
}

TEST(OracleProgram, PrintsScoresAndOutcomes) {
  EXPECT_EQ(shell("printf '4-3-4-3-4-5\\r\\n\\n000000' | connect4-oracle --ply 1").out,
            "50 50 50 50 100 50 50\n50 50 50 50 50 50 50\n-1 50 50 50 50 50 50\n");
  EXPECT_EQ(shell("echo 121124444 | connect4-oracle --ply 42").out, "0 0 0 0 0 0 0\n");
  EXPECT_EQ(shell("printf '1211244440\\n121124444\\n60144652662022414620150253511056013335343\\n'"
                  " | connect4-oracle --solve")
                .out,
            "100\n0\n50\n");
}

TEST(OracleProgram, RefusesABadLineByItsNumber) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"4-7", "move 2 is '7', but the columns are 0 to 6"},
      {"4--3", "move 2 is '-', but the columns are 0 to 6"},
      {"0000000", "move 7 is in column 0, which is full"},
      {"01010101", "move 7 ends the game: X wins"},
      {"601446526620224146201502535110560133353434", "move 42 ends the game: the board is full"}};
  for (const auto& [line, cause] : cases) {
    const auto result = shell("printf '3\\n" + line + "\\n' | connect4-oracle --ply 0");
    EXPECT_EQ(result.code, 2);
    EXPECT_EQ(result.out, "50 50 50 50 50 50 50\n");
    EXPECT_EQ(result.err, "connect4-oracle: line 2: " + cause + "\n");
  }
}

TEST(OracleProgram, RefusesBadUsage) {
  EXPECT_EQ(shell("connect4-oracle --ply 43").err,
            "connect4-oracle: --ply takes a number from 0 to 42, not '43'\n");
  EXPECT_EQ(shell("connect4-oracle --ply 2 --solve").err,
            "connect4-oracle: give either --ply N or --solve; see --help\n");
  EXPECT_EQ(shell("connect4-oracle").code, 2);
}

TEST(ReferenceProgram, EndsCleanlyWhereverTheInputDoes) {
  for (const char* input : {"", "-1", "-1 0 -1 0 3 words -2", "0 0 0 1"}) {
    const auto result = shell(std::string("echo '") + input + "' | connect4");
    EXPECT_EQ(result.code, 0);
    EXPECT_TRUE(result.out.ends_with("\nGoodbye.\n")) << result.out;
  }
}

}  // namespace
}  // namespace connect4
