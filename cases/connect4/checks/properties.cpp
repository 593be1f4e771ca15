#include "checks/properties.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "model/examples.hpp"
#include "model/games.hpp"
#include "model/printout.hpp"

namespace connect4 {
namespace {

constexpr int deepest_numbered_ply = 4;

const gradekit::Cases<Question> example_cases("example", read_example);

/// The assignment's recursion, over the answers that `explore` collected. A reply that ends early
/// reads as full columns.
Scores scores_from(std::string_view& answers, int plies) {
  Scores scores{};
  for (double& score : scores) {
    const char answer = answers.empty() ? '-' : answers.front();
    answers.remove_prefix(answers.empty() ? 0 : 1);
    const int facts = answer - '0';
    if (answer == '-') {
      score = full_column_score;
    } else if (plies <= 1 || (facts & 4) != 0) {
      score = plies == 0         ? undecided_score
              : (facts & 1) != 0 ? win_score
              : (facts & 2) != 0 ? loss_score
                                 : undecided_score;
    } else {
      const double best = std::ranges::max(scores_from(answers, plies - 1));
      score = best == full_column_score ? undecided_score : win_score - best;
    }
  }
  return scores;
}

/// If the Board never sees a win, a search that does nothing agrees with it, and must not pass.
bool board_sees_some_win() {
  return std::ranges::any_of(std::array{"232323", "112233"}, [](const Moves& moves) {
    student::Board board = board_after(moves);
    const std::string answers = student::explore(board, 'X', 'O', 1);
    std::string_view rest = answers;
    const Scores scores = scores_from(rest, 1);
    return std::ranges::count(scores, win_score) > 0 &&
           std::ranges::count(scores, undecided_score) > 0;
  });
}

/// The column of the first score that counts and differs, or column_count.
int first_difference(const Scores& actual, const Scores& expected, const ScoreScope& scope) {
  int col = 0;
  while (col < column_count && (actual[col] == expected[col] ||
                                (expected[col] == full_column_score && !scope.full_columns))) {
    ++col;
  }
  return col;
}

bool is_fault_of_board(const Question& question, const Scores& actual, const ScoreScope& scope) {
  bool follows = false;
  const auto failure = gradekit::attempt([&] {
    const char mover = question.position().to_move();
    student::Board board = board_after(question.moves);
    const std::string answers = student::explore(board, mover, other(mover), question.plies);
    std::string_view rest = answers;
    follows = first_difference(actual, scores_from(rest, question.plies), scope) == column_count &&
              board_sees_some_win();
  });
  return follows && !failure;
}

std::string name_of_call(const ScoreScope& scope, int plies) {
  switch (scope.method) {
    case ScoreMethod::find_scores:
      return fmt::format("findScores, with a lookahead of {},", plies);
    case ScoreMethod::ply_n:
      return fmt::format("plyN, with n = {},", plies);
    default:
      return scope.lookahead
                 ? fmt::format("ply{}, with a lookahead of {},", plies, *scope.lookahead)
                 : fmt::format("ply{}", plies);
  }
}

}  // namespace

rc::Gen<Script> scripts(const ScriptShape& shape) {
  return gradekit::generator([=](Dice& dice) { return random_script(shape, dice); },
                             [=](const Script& script) { return simpler(script, shape); });
}

rc::Gen<Question> questions(const PositionSpec& spec) {
  return gradekit::generator([=](Dice& dice) { return random_question(spec, dice.seed()); },
                             [=](const Question& question) { return simpler(question, spec); });
}

student::Board board_after(const Script& script) {
  student::Board board;
  for (const Step& step : script.steps) {
    apply(step, board);
  }
  return board;
}

student::Board board_after(const Moves& moves) {
  return board_after(Script::of(moves));
}

void expect_cells(student::Board& board, const Grid& grid, const std::string& when) {
  std::vector<decltype(board.at.later(0, 0))> cells;
  for (int cell = 0; cell < cell_count; ++cell) {
    cells.push_back(board.at.later(cell / column_count, cell % column_count));
  }
  Grid actual;
  std::ranges::transform(cells, actual.cells.begin(), [](const auto& cell) { return cell.get(); });
  if (actual != grid) {
    const auto cell = std::ranges::mismatch(actual.cells, grid.cells).in1 - actual.cells.begin();
    // Asked once more on its own, so that it is the call that a report ends with.
    board.at(static_cast<int>(cell / column_count), static_cast<int>(cell % column_count));
    gradekit::fail(
        {fmt::format("{}, at({}, {}) should be '{}' but is {}.", when, cell / column_count,
                     cell % column_count, grid.cells[cell], gradekit::show(actual.cells[cell])),
         describe(grid), describe(actual), "", fmt::format("$result == '{}'", grid.cells[cell])});
  }
}

void expect_drawing(student::Board& board, const Grid& grid) {
  const std::string text = board.toString();
  const std::vector<std::string> actual = visible_lines(text);
  const std::vector<std::string> expected = visible_lines(describe(grid));
  if (actual != expected) {
    const auto line = std::ranges::mismatch(actual, expected).in1 - actual.begin() + 1;
    gradekit::fail({fmt::format("toString differs from the assignment's drawing on line {}.", line),
                    describe(grid), text.empty() ? "an empty string" : text,
                    fmt::format("line {}", line)});
  }
}

Scores scores_by(ScoreMethod method, student::Player& player, student::Board& board, int plies) {
  if (method != ScoreMethod::ply_by_number) {
    return method == ScoreMethod::ply_n ? player.plyN(board, plies) : player.findScores(board);
  }
  const std::array methods = {&player.ply0, &player.ply1, &player.ply2, &player.ply3, &player.ply4};
  return (*methods.at(plies))(board);
}

void expect_scores(const Question& question, const ScoreScope& scope) {
  // plyN's depth is its argument, whatever the player's own lookahead.
  const int lookahead =
      scope.lookahead.value_or(scope.method == ScoreMethod::ply_n ? 1 : question.plies);
  student::Board board = board_after(question.moves);
  student::Player player(question.position().to_move(), lookahead, leftmost);
  const Scores actual = scores_by(scope.method, player, board, question.plies);
  const Scores expected = true_scores(question);
  const int col = first_difference(actual, expected, scope);
  if (col == column_count) {
    return;
  }
  if (!scope.board_faults && is_fault_of_board(question, actual, scope)) {
    gradekit::remark("Some scores were wrong, but only because your Board gave wrong answers.");
    return;
  }
  gradekit::note(explain_score(question, col));
  gradekit::fail({fmt::format("{} gave column {} a score of {}.",
                              name_of_call(scope, question.plies), col, actual[col]),
                  show_scores(expected), show_scores(actual), "",
                  fmt::format("$result[{}] == {}", col, expected[col])});
}

void check_scores(const PositionSpec& spec, int trials, const ScoreScope& scope) {
  const bool costly = spec.plies >= 4;
  gradekit::for_all(questions(spec),
                    [&](const Question& question) { expect_scores(question, scope); },
                    {.trials = trials, .shrinks = costly ? 30 : 150});
}

void check_scores(const std::vector<Question>& questions, const ScoreScope& scope) {
  gradekit::for_each(questions, [&](const Question& question) { expect_scores(question, scope); });
}

std::vector<Question> examples(Examples kind) {
  std::vector<Question> chosen = example_cases.get();
  std::erase_if(chosen, [kind](const Question& question) {
    return kind != (question.plies > deepest_numbered_ply ? Examples::deep
                    : question.can_fill_board()           ? Examples::filling_the_board
                                                          : Examples::ordinary);
  });
  return chosen;
}

}  // namespace connect4
