// These mix what the public checks test one at a time, and count the Board's faults as failures.
#include <fmt/core.h>

#include "checks/properties.hpp"

namespace connect4 {
namespace {

/// Asking after every step finds answers that are remembered when they should be worked out anew.
void expect_each_step(const Script& script) {
  student::Board board;
  Grid grid;
  struct Query {
    std::string call;
    decltype(board.isFull.later()) answer;
    bool expected;
    std::function<void(student::Board&)> ask;
  };
  std::vector<std::vector<Query>> queries;
  for (const Step& step : script.steps) {
    apply(step, board);
    apply(step, grid);
    queries.push_back(
        {{"winsFor('X')", board.winsFor.later('X'), grid.wins_for('X'),
          [](auto& one) { one.winsFor('X'); }},
         {"winsFor('O')", board.winsFor.later('O'), grid.wins_for('O'),
          [](auto& one) { one.winsFor('O'); }},
         {"isFull()", board.isFull.later(), grid.is_full(), [](auto& one) { one.isFull(); }},
         {"isOver()", board.isOver.later(), grid.is_over(), [](auto& one) { one.isOver(); }}});
  }
  for (int col = 0; col < column_count && !queries.empty(); ++col) {
    queries.back().push_back({fmt::format("allowsMove({})", col), board.allowsMove.later(col),
                              grid.allows(col), [col](auto& one) { one.allowsMove(col); }});
  }
  expect_cells(board, grid, "After these calls");
  for (std::size_t i = 0; i < queries.size(); ++i) {
    for (const Query& query : queries[i]) {
      if (query.answer.get() != query.expected) {
        // Asked once more on its own, so that it is the call that a report ends with.
        std::optional<student::Board> earlier;
        if (i + 1 < queries.size()) {
          Script so_far = script;
          so_far.steps.erase(so_far.steps.begin() + static_cast<std::ptrdiff_t>(i + 1),
                             so_far.steps.end());
          earlier.emplace(board_after(so_far));
        }
        query.ask(earlier ? *earlier : board);
        gradekit::fail(
            {fmt::format("{} is wrong after step {} of {}.", query.call, i + 1, queries.size()),
             gradekit::show(query.expected), gradekit::show(!query.expected)});
      }
    }
  }
  expect_drawing(board, grid);
}

/// A Board that keeps a count of its checkers must still know when it is full after `detour`.
Script drawn_game_after(const std::vector<Step>& detour) {
  Script script = Script::of(drawn_game);
  script.steps.insert(script.steps.begin(), detour.begin(), detour.end());
  return script.then({Step::Kind::remove, 2});
}

TEST(board, sequences) {
  using Kind = Step::Kind;
  gradekit::for_all(scripts({.length = 50,
                             .max_height = row_count,
                             .removes = true,
                             .idle_removes = true,
                             .clears = true}),
                    expect_each_step, {.trials = 30});
  const Script cleared_win = Script::of("2323232").then({Kind::clear});
  const Script undone_win = Script::of("1122334").then({Kind::remove, 4});
  gradekit::for_each(
      std::vector{cleared_win, undone_win, Script::of("23232326"),
                  drawn_game_after({{Kind::add, 3}, {Kind::remove, 3}}),
                  drawn_game_after({{Kind::add, 3}, {Kind::clear}}),
                  drawn_game_after({{Kind::remove, 3}}), drawn_game_after({{Kind::remove, 7}})},
      expect_each_step);
}

TEST(lookahead, any_position) {
  const ScoreScope strict{.full_columns = true, .board_faults = true};
  for (int plies = 1; plies <= 4; ++plies) {
    check_scores(in_narrow_play(plies, Feature::last_ply_matters), 25, strict);
    check_scores(in_narrow_play(plies, Feature::race), 5, strict);
    check_scores(in_the_endgame(plies, Feature::any, plies + 1), 3, strict);
    check_scores(in_the_endgame(plies, Feature::any, plies), 3, strict);
  }
  for (const Examples kind : {Examples::ordinary, Examples::filling_the_board}) {
    check_scores(examples(kind), strict);
  }
}

}  // namespace
}  // namespace connect4
