// Most of these leave the top row empty, so that a mistake there fails few checks.
#include <fmt/core.h>

#include "checks/properties.hpp"

namespace connect4 {
namespace {

using gradekit::expect_equal;
using gradekit::for_all;
using gradekit::for_each;

void expect_result(const Script& script) {
  student::Board board = board_after(script);
  expect_cells(board, script.result(), "After these calls");
}

void expect_win(const Script& script) {
  const char winner = script.result().wins_for('X') ? 'X' : 'O';
  student::Board board = board_after(script);
  expect_equal(board.winsFor(winner), true,
               fmt::format("winsFor('{0}') missed {0}'s four in a row.", winner));
}

Script filled_column(int col, int height) {
  return Script::of(Moves(height, static_cast<char>('0' + col)));
}

/// The drawn game's board, less the top checker of one column.
Script full_but_for(int col) {
  Script script = Script::of(drawn_game);
  script.steps.erase(script.steps.begin() +
                     static_cast<std::ptrdiff_t>(drawn_game.rfind(static_cast<char>('0' + col))));
  return script;
}

std::vector<Script> for_each_column(Script (*make)(int col)) {
  std::vector<Script> scripts;
  for (int col = 0; col < column_count; ++col) {
    scripts.push_back(make(col));
  }
  return scripts;
}

TEST(board, empty) {
  student::Board board;
  expect_cells(board, Grid(), "On a new board");
}

TEST(board, add_move) {
  for_all(scripts({.length = 30}), expect_result, {.trials = 20});
}

TEST(board, allows_move) {
  std::vector<Script> boards = {Script()};
  for (int col = 0; col < column_count; ++col) {
    boards.push_back(filled_column(col, row_count - 1));
    boards.push_back(filled_column(col, row_count));
  }
  for_each(boards, [](const Script& script) {
    const Grid grid = script.result();
    student::Board board = board_after(script);
    for (const int col : {0, 1, 2, 3, 4, 5, 6, 7, -1, 8, -2, 100, -100}) {
      const char* why = grid.allows(col)                 ? "has room"
                        : col >= 0 && col < column_count ? "is full"
                                                         : "does not exist";
      expect_equal(board.allowsMove(col), grid.allows(col),
                   fmt::format("allowsMove({0}) is wrong: column {0} {1}.", col, why));
    }
  });
}

TEST(board, remove_move) {
  for_each(for_each_column([](int col) {
             Script script = filled_column(col, 3);
             script.steps.insert(script.steps.end(), 3, {Step::Kind::remove, col});
             return script.then({Step::Kind::add, col, 'O'});
           }),
           expect_result);
  for_all(scripts({.length = 30, .removes = true}), expect_result, {.trials = 20});
}

TEST(board, remove_nothing) {
  std::vector<Script> boards;
  for (const int col : {3, 7, -1, 8, -2, 100, -100}) {
    boards.push_back(
        Script::of("0606").then({Step::Kind::remove, col}).then({Step::Kind::add, 3, 'X'}));
  }
  for_each(boards, expect_result);
  for_all(scripts({.idle_removes = true}), expect_result, {.trials = 20});
}

TEST(board, clear) {
  for_each(std::vector{Script::of("3"), Script::of(drawn_game)}, [](const Script& script) {
    student::Board board = board_after(script);
    board.clear();
    expect_cells(board, Grid(), "After clear()");
    const Script again = Script::of("0123456");
    for (const Step& step : again.steps) {
      apply(step, board);
    }
    expect_cells(board, again.result(), "After clear() and a move in each column");
  });
}

TEST(board, copy) {
  for_each(std::vector{Script::of("3342")}, [](const Script& script) {
    student::Board original = board_after(script);
    student::Board copy(original);
    student::Board assigned = board_after("66");
    assigned = original;
    original.addMove(0, 'X');
    expect_cells(copy, script.result(), "In a copy, after a move on the original");
    expect_cells(assigned, script.result(), "In an assigned copy, after a move on the original");
    copy.addMove(3, 'X');
    assigned.addMove(4, 'X');
    expect_cells(copy, Grid::after("33423"), "In a copy, after its own move in column 3");
    expect_cells(assigned, Grid::after("33424"),
                 "In an assigned copy, after its own move in column 4");
    expect_cells(original, Grid::after("33420"), "In the original, after moves on its copies");
  });
}

TEST(board, wins_across) {
  for_each(won_boards(Lines::across), expect_win);
  for_each(boards_with_long_runs(), expect_win);
}

TEST(board, wins_upright) {
  for_each(won_boards(Lines::upright), expect_win);
}

TEST(board, wins_diagonal) {
  for_each(won_boards(Lines::diagonal), expect_win);
}

TEST(board, top_row) {
  for_each(for_each_column([](int col) { return filled_column(col, row_count); }), expect_result);
  for_each(for_each_column([](int col) {
             return filled_column(col, row_count).then({Step::Kind::remove, col});
           }),
           expect_result);
  for_each(won_boards(Lines::in_top_row), expect_win);
}

TEST(board, no_false_wins) {
  std::vector<Script> boards = near_misses();
  boards.insert(boards.begin(), {Script(), Script::of("0101010"), Script::of("60101010")});
  boards.push_back(Script::of(drawn_game));
  for_each(boards, [](const Script& script) {
    const Grid grid = script.result();
    student::Board board = board_after(script);
    for (const char checker : {'X', 'O'}) {
      if (board.winsFor(checker) && !grid.wins_for(checker)) {
        gradekit::fail(
            {fmt::format("winsFor('{0}') found a win, but {0} has no four in a row.", checker),
             "false", "true"});
      }
    }
  });
  // A winsFor that always returns false must not earn these points.
  student::Board upright = board_after("2323232");
  student::Board across = board_after("1122334");
  expect_equal(upright.winsFor('X') || across.winsFor('X'), true,
               "winsFor found no false win, but no true one either.");
}

TEST(board, is_full) {
  std::vector<Script> boards = for_each_column(full_but_for);
  boards.insert(boards.begin(), {Script(), Script::of("0123456"), Script::of("0101010"),
                                 Script::of(drawn_game), Script::of(game_won_at_the_last)});
  for_each(boards, [](const Script& script) {
    expect_equal(board_after(script).isFull(), script.result().is_full());
  });
}

TEST(board, is_over) {
  std::vector<Script> boards =
      Script::of_each({"", "232323", "2323232", "62323232", "1122334", drawn_game});
  boards.push_back(full_but_for(4));
  for_each(boards, [](const Script& script) {
    expect_equal(board_after(script).isOver(), script.result().is_over());
  });
}

TEST(board, to_string) {
  const auto expect_drawn = [](const Script& script) {
    student::Board board = board_after(script);
    expect_drawing(board, script.result());
  };
  for_each(std::vector{Script(), Script::of("434345")}, expect_drawn);
  for_all(scripts({.length = 40}), expect_drawn, {.trials = 15});
}

}  // namespace
}  // namespace connect4
