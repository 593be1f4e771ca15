#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "model/generators.hpp"
#include "model/printout.hpp"
#include "model/verdicts.hpp"
#include "tournament/referee.hpp"

namespace connect4 {
namespace {

TEST(Generators, ReachAll69LinesForBothSides) {
  std::set<std::string> boards;
  for (const Lines kind : {Lines::across, Lines::upright, Lines::diagonal, Lines::in_top_row}) {
    for (const Script& script : won_boards(kind)) {
      const Grid grid = script.result();
      EXPECT_NE(grid.wins_for('X'), grid.wins_for('O')) << describe(grid);
      EXPECT_EQ(grid.cells.find_first_not_of(' ') < column_count, kind == Lines::in_top_row);
      boards.insert(grid.cells);
    }
  }
  EXPECT_EQ(boards.size(), 2 * 69);
}

TEST(Generators, NearMissesAreNeverWonAndSomeWrap) {
  bool wraps = false;
  for (const Script& script : near_misses()) {
    const Grid grid = script.result();
    EXPECT_FALSE(grid.is_over()) << describe(grid);
    wraps = wraps || grid.cells.find("XXXX") != std::string::npos;
  }
  EXPECT_TRUE(wraps);
}

TEST(Questions, MeetTheirSpecsAndShrinkWithinThem) {
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    const Question open = random_question(in_the_open(4, Feature::last_ply_matters), seed);
    EXPECT_NE(true_scores(open), true_scores({open.moves, 3}));
    for (int col = 0; col < column_count; ++col) {
      EXPECT_LE(Grid::after(open.moves).height(col), 2);
    }
    const Question last = random_question(in_the_endgame(2, Feature::last_cell_wins, 1), seed);
    EXPECT_EQ(last.moves.size(), 41);
    EXPECT_EQ(std::ranges::max(true_scores(last)), win_score);

    const PositionSpec spec = in_narrow_play(8, Feature::full_column, 500);
    const Question narrow = random_question(spec, seed);
    EXPECT_EQ(std::ranges::min(true_scores(narrow)), full_column_score);
    EXPECT_FALSE(narrow.can_fill_board());
    for (const Question& smaller : simpler(narrow, spec)) {
      EXPECT_EQ(parse_moves(smaller.moves), smaller.moves);
      EXPECT_LT(smaller.moves.size(), narrow.moves.size());
      EXPECT_LE(plain_cost(smaller.position(), 8, 1'000), 500);
    }
  }
}

TEST(Printout, ReadsScoresInAnyAllowedFormat) {
  const Scores scores = {-1, 0, 50, 100, 50, 0, -1};
  for (const char* line :
       {"-1 0 50 100 50 0 -1", "[-1,0,50,100,50,0,-1].", "-1-0-50-100-50-0--1",
        "0:-1.0 1:0.0 2:50.0 3:100.0 4:50.0 5:0.0 6:-1.0",
        "0. -1.00 1. 0.00 2. 50.00 3. 100.00 4. 50.00 5. 0.00 6. -1.00",
        "-1.0e+00 0.0e+00 5.0e+01 1.0e+02 5.0e+01 0.0e+00 -1.0e+00", "|-1|-0|+50|100|50|0|-1|"}) {
    EXPECT_TRUE(is_line_of(scores, line)) << line;
  }
  const char* after_prompt = "Column 0-6 (-1 to -4 for a hint): -1 0 50 100 50 0 -1";
  EXPECT_TRUE(shows(scores, after_prompt));
  EXPECT_FALSE(is_line_of(scores, after_prompt));
  for (const char* line :
       {"-1 0 50 100 50 0", "1 0 50 100 50 0 1", "-1 0 50 101 50 0 -1", "1e999"}) {
    EXPECT_FALSE(shows(scores, line)) << line;
  }
}

std::string output_of(const Moves& moves, const std::string& before_board, const std::string& end) {
  std::string output;
  for (std::size_t played = 0; played <= moves.size(); ++played) {
    output += before_board + describe(Grid::after(moves.substr(0, played))) + "  \r\n";
  }
  return output + end;
}

TEST(Games, AcceptAnyWordingAroundTheBoards) {
  const Game game{.moves = "0101010"};
  for (const char* end : {"X wins", "*** Player X WINS! ***\nAgain? ", "drawing...\nX wins\n",
                          "X wins\nSo far: X wins 1, O wins 0, draw 0\n"}) {
    EXPECT_FALSE(find_fault({game}, output_of(game.moves, "Move 1 | (0-6): \x1b[1m", end))) << end;
  }
}

TEST(Games, TellDebuggingOutputFromTheResult) {
  const Game game{.moves = "01010121"};
  const std::string debug = "checking whether X wins\nchecking whether O wins\n";
  for (const std::string& each_turn : {debug, "Your column: " + debug, debug + "O wins\n"}) {
    const auto passes = [&](const std::string& end) {
      return !find_fault({game}, output_of(game.moves, each_turn, end));
    };
    EXPECT_TRUE(passes(debug + "O wins\n")) << each_turn;
    EXPECT_TRUE(passes("O wins!\n" + debug)) << each_turn;
    for (const char* wrong :
         {"X wins", "X wins!", "draw", "X wins\nO wins\ndraw", "draw\nO wins"}) {
      EXPECT_FALSE(passes(debug + wrong)) << each_turn << wrong;
    }
  }
  for (const char* all : {"X wins\nO wins\ndraw\n", "X wins or O wins or draw\n"}) {
    EXPECT_TRUE(find_fault({game}, output_of(game.moves, all, all))) << all;
  }
}

TEST(Games, AskAHumanForColumnsAndAComputerForScores) {
  const Game game = computer_game({human}, {0, rightmost});
  EXPECT_EQ(game.moves, "3636363");
  EXPECT_EQ(game.scored.size(), 3);
  EXPECT_EQ(input_for({game}), "-1\n0\n0\n1\n3\n3\n3\n3\nn\n");
}

TEST(Games, NameWhatIsWrong) {
  const Game game{.moves = "0101010"};
  for (const char* end : {"", "O wins", "X wins\nIt is a draw.", "Relax wins nothing"}) {
    EXPECT_EQ(find_fault({game}, output_of(game.moves, "", end)).value().message,
              "The program did not announce the right result after the last board.");
  }
  EXPECT_EQ(find_fault({game}, output_of("010101", "", "X wins")).value().message,
            "The program did not print the board after 0-1-0-1-0-1-0.");
  const Game computers = computer_game({1, leftmost}, {0, rightmost});
  const auto fault =
      find_fault({computers}, output_of("0606060", "50 50 50 50 50 50 50\n", "X wins"));
  EXPECT_EQ(fault.value().message,
            "The program did not print the scores at 1 ply with X to move after 0-6-0-6-0-6.");
  EXPECT_EQ(input_for({game_with_hint({"010101", 2}), computers}),
            "-1\n0\n-1\n0\n0\n1\n0\n1\n0\n1\n-2\n0\ny\n1\n0\n0\n1\nn\n");
}

Evaluation plain_with(double (*change)(double)) {
  return [change](const Moves& moves, const std::vector<Moves>& lines) {
    std::vector<double> values = plain_evaluation(moves, lines);
    std::ranges::transform(values, values.begin(), change);
    return values;
  };
}

TEST(Referee, OnlyTheOrderOfValuesMatters) {
  const Evaluation huge = plain_with([](double value) { return value * value * 1e200; });
  std::set<Moves> openings;
  for (int number = 0; number < 20; ++number) {
    const Moves start = *openings.insert(opening(7, number)).first;
    EXPECT_EQ(play_game({huge, plain_evaluation}, start, 2).moves,
              play_game({plain_evaluation, plain_evaluation}, start, 2).moves);
  }
  EXPECT_EQ(openings.size(), 20);
  EXPECT_EQ(choose_move(huge, "434345", 2), 4);
  EXPECT_EQ(choose_move(huge, "06102", 2), 3);
}

TEST(Referee, AValueOutsideTheContractForfeits) {
  for (const auto change :
       {+[](double value) { return -value; }, +[](double value) { return value + 1; },
        +[](double value) { return value == 0 ? 0 : std::nan(""); }}) {
    const PlayedGame played = play_game({plain_evaluation, plain_with(change)}, "06102", 2);
    EXPECT_EQ(played.winner, 0);
    EXPECT_EQ(played.moves, "06102");
    EXPECT_EQ(played.forfeit.value().cause,
              change(0) == 0 ? Forfeit::Cause::not_positive : Forfeit::Cause::not_zero_when_lost);
  }
}

}  // namespace
}  // namespace connect4
