// Checks that cut across the narrow public ones, and let no fault of the Board through.
#include <fmt/core.h>

#include "checks/generators.hpp"

namespace connect4 {
namespace {

// Asking after every step finds answers that are remembered when they should be worked out anew.
void expect_each_step(const Script& script) {
  student::Board board;
  Grid grid;
  struct Query {
    std::string call;
    decltype(board.isFull.later()) answer;
    bool expected;
  };
  std::vector<std::vector<Query>> queries;
  for (const Step& step : script.steps) {
    apply(step, board);
    apply(step, grid);
    queries.push_back({{"winsFor('X')", board.winsFor.later('X'), grid.wins_for('X')},
                       {"winsFor('O')", board.winsFor.later('O'), grid.wins_for('O')},
                       {"isFull()", board.isFull.later(), grid.is_full()},
                       {"isOver()", board.isOver.later(), grid.is_over()}});
  }
  for (int col = 0; col < kColumns && !queries.empty(); ++col) {
    queries.back().push_back(
        {fmt::format("allowsMove({})", col), board.allowsMove.later(col), grid.allows(col)});
  }
  expect_cells(board, grid, "After these calls");
  for (std::size_t i = 0; i < queries.size(); ++i) {
    for (const Query& query : queries[i]) {
      if (query.answer.get() != query.expected) {
        gradekit::fail(
            {fmt::format("{} is wrong after step {} of {}.", query.call, i + 1, queries.size()),
             gradekit::show(query.expected), gradekit::show(!query.expected)});
      }
    }
  }
  expect_drawing(board, grid);
}

// A board that counts its checkers must lose count through none of these detours.
Script drawn_game_after(const std::vector<Step>& detour) {
  Script script = Script::of(kDrawnGame);
  script.steps.insert(script.steps.begin(), detour.begin(), detour.end());
  script.steps.push_back({Step::Kind::Remove, 2});
  return script;
}

TEST(board, sequences) {
  using Kind = Step::Kind;
  gradekit::for_all(scripts({.length = 50,
                             .max_height = kRows,
                             .removes = true,
                             .idle_removes = true,
                             .clears = true}),
                    expect_each_step, {.trials = 30});
  Script cleared_win = Script::of("2323232");
  cleared_win.steps.push_back({Kind::Clear});
  Script undone_win = Script::of("1122334");
  undone_win.steps.push_back({Kind::Remove, 4});
  gradekit::for_each(
      std::vector{cleared_win, undone_win, Script::of("23232326"),
                  drawn_game_after({{Kind::Add, 3}, {Kind::Remove, 3}}),
                  drawn_game_after({{Kind::Add, 3}, {Kind::Clear}}),
                  drawn_game_after({{Kind::Remove, 3}}), drawn_game_after({{Kind::Remove, 7}})},
      expect_each_step);
}

TEST(lookahead, any_position) {
  const Scope strict{.full_columns = true, .board_faults = true};
  for (int plies = 1; plies <= 4; ++plies) {
    check_scores(in_narrow_play(plies, Feature::LastPlyMatters), 25, strict);
    check_scores(in_narrow_play(plies, Feature::Race), 5, strict);
    check_scores(in_the_endgame(plies, Feature::Any, plies + 1), 3, strict);
    check_scores(in_the_endgame(plies, Feature::Any, plies), 3, strict);
  }
  for (const Examples kind : {Examples::Ordinary, Examples::FillingTheBoard}) {
    check_scores(examples(kind), strict);
  }
}

}  // namespace
}  // namespace connect4
