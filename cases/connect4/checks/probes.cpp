#include "checks/probes.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <gradekit/cases.hpp>
#include <gradekit/trial.hpp>
#include <stdexcept>

#include "model/games.hpp"
#include "model/transcript.hpp"

namespace connect4 {
namespace {

constexpr int kDeepestNumberedPly = 4;

Question read_example(const gradekit::Table& entry) {
  constexpr int kMostCost = 20'000;
  Question question;
  try {
    question.moves = parse_moves(entry.text("moves"));
  } catch (const std::invalid_argument& error) {
    entry.reject("moves", error.what());
  }
  const std::int64_t plies = entry.integer("ply");
  if (plies < 0 || plies > kCells) {
    entry.reject("ply", "'ply' must be from 0 to 42");
  }
  question.plies = static_cast<int>(plies);
  if (plain_cost(question.position(), question.plies, kMostCost) > kMostCost) {
    entry.reject("ply", fmt::format("plain recursion makes over {} moves here, so a correct "
                                    "solution might run out of time",
                                    kMostCost));
  }
  const Scores scores = true_scores(question);
  if (entry.has("scores") && !std::ranges::equal(entry.numbers("scores"), scores)) {
    entry.reject("scores", "the right scores here are " + show_scores(scores));
  }
  return question;
}

const gradekit::Cases<Question> example_cases("example", read_example);

// The assignment's recursion, over the answers that `explore` collected. A reply that ends early
// reads as full columns.
Scores scores_from(std::string_view& answers, int plies) {
  Scores scores{};
  for (double& score : scores) {
    const char answer = answers.empty() ? '-' : answers.front();
    answers.remove_prefix(answers.empty() ? 0 : 1);
    const int facts = answer - '0';
    if (answer == '-') {
      score = kFullColumn;
    } else if (plies <= 1 || (facts & 4) != 0) {
      score = plies == 0         ? kUndecided
              : (facts & 1) != 0 ? kWin
              : (facts & 2) != 0 ? kLoss
                                 : kUndecided;
    } else {
      const double best = std::ranges::max(scores_from(answers, plies - 1));
      score = best == kFullColumn ? kUndecided : kWin - best;
    }
  }
  return scores;
}

// A Board that cannot tell any win from no win would excuse a search that does nothing.
bool board_sees_some_win() {
  return std::ranges::any_of(std::array{"232323", "112233"}, [](const Moves& moves) {
    student::Board board = board_after(moves);
    const std::string answers = student::explore(board, 'X', 'O', 1);
    std::string_view rest = answers;
    const Scores scores = scores_from(rest, 1);
    return std::ranges::count(scores, kWin) > 0 && std::ranges::count(scores, kUndecided) > 0;
  });
}

// The column of the first score that counts and differs, or kColumns.
int first_difference(const Scores& actual, const Scores& expected, const Scope& scope) {
  int col = 0;
  while (col < kColumns &&
         (actual[col] == expected[col] || (expected[col] == kFullColumn && !scope.full_columns))) {
    ++col;
  }
  return col;
}

bool is_fault_of_board(const Question& question, const Scores& actual, const Scope& scope) {
  bool follows = false;
  const auto failure = gradekit::attempt([&] {
    const char mover = question.position().to_move();
    student::Board board = board_after(question.moves);
    const std::string answers = student::explore(board, mover, other(mover), question.plies);
    std::string_view rest = answers;
    follows = first_difference(actual, scores_from(rest, question.plies), scope) == kColumns &&
              board_sees_some_win();
  });
  return follows && !failure;
}

std::string name_of_call(Route route, int plies) {
  switch (route) {
    case Route::FindScores:
      return fmt::format("findScores, with a lookahead of {},", plies);
    case Route::PlyN:
      return fmt::format("plyN, with n = {},", plies);
    default:
      return fmt::format("ply{}", plies);
  }
}

}  // namespace

void apply(const Step& step, student::Board& board) {
  switch (step.kind) {
    case Step::Kind::Add:
      board.addMove(step.col, step.checker);
      break;
    case Step::Kind::Remove:
      board.removeMove(step.col);
      break;
    case Step::Kind::Clear:
      board.clear();
      break;
  }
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
  for (int cell = 0; cell < kCells; ++cell) {
    cells.push_back(board.at.later(cell / kColumns, cell % kColumns));
  }
  Grid actual;
  std::ranges::transform(cells, actual.cells.begin(), [](const auto& cell) { return cell.get(); });
  if (actual != grid) {
    const auto cell = std::ranges::mismatch(actual.cells, grid.cells).in1 - actual.cells.begin();
    gradekit::fail(
        {fmt::format("{}, at({}, {}) should be '{}' but is {}.", when, cell / kColumns,
                     cell % kColumns, grid.cells[cell], gradekit::show(actual.cells[cell])),
         describe(grid), describe(actual)});
  }
}

void expect_drawing(student::Board& board, const Grid& grid) {
  const std::string text = board.toString();
  const std::vector<std::string> actual = lines_of(text);
  const std::vector<std::string> expected = lines_of(describe(grid));
  if (actual != expected) {
    const auto line = std::ranges::mismatch(actual, expected).in1 - actual.begin() + 1;
    gradekit::fail({fmt::format("toString differs from the assignment's drawing on line {}.", line),
                    describe(grid), text.empty() ? "an empty string" : text,
                    fmt::format("line {}", line)});
  }
}

Scores scores_by(Route route, student::Player& player, student::Board& board, int plies) {
  if (route != Route::PlyByNumber) {
    return route == Route::PlyN ? player.plyN(board, plies) : player.findScores(board);
  }
  const std::array methods = {&player.ply0, &player.ply1, &player.ply2, &player.ply3, &player.ply4};
  return (*methods.at(plies))(board);
}

void expect_scores(const Question& question, const Scope& scope) {
  // plyN's depth is its argument, whatever the player's own lookahead.
  const int lookahead = scope.route == Route::PlyN ? 1 : question.plies;
  student::Board board = board_after(question.moves);
  student::Player player(question.position().to_move(), lookahead, kLeftmost);
  const Scores actual = scores_by(scope.route, player, board, question.plies);
  const Scores expected = true_scores(question);
  const int col = first_difference(actual, expected, scope);
  if (col == kColumns) {
    return;
  }
  if (!scope.board_faults && is_fault_of_board(question, actual, scope)) {
    gradekit::remark("Some scores were wrong, but only because your Board gave wrong answers.");
    return;
  }
  gradekit::note(explain_score(question, col));
  gradekit::fail({fmt::format("{} gave column {} a score of {}.",
                              name_of_call(scope.route, question.plies), col, actual[col]),
                  show_scores(expected), show_scores(actual)});
}

std::vector<Question> examples(Examples kind) {
  std::vector<Question> chosen = example_cases.get();
  std::erase_if(chosen, [kind](const Question& question) {
    return kind != (question.plies > kDeepestNumberedPly ? Examples::Deep
                    : question.can_fill_board()          ? Examples::FillingTheBoard
                                                         : Examples::Ordinary);
  });
  return chosen;
}

}  // namespace connect4
