#include "model/inputs.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "model/grid.hpp"

namespace connect4 {

Scores scores_at(const Position& position, int plies) {
  constexpr int table_bits = 14;
  static Solver solver(table_bits);
  return solver.scores(position, plies);
}

std::string describe(const Question& question) {
  const std::string when =
      question.moves.empty() ? "on the empty board" : "after " + with_dashes(question.moves);
  return fmt::format("{} to move {}\n{}", question.position().to_move(), when,
                     describe(Grid::after(question.moves)));
}

gradekit::Picture draw(const Question& question) {
  gradekit::Picture picture = draw(Grid::after(question.moves));
  picture.caption = fmt::format("{} to move", question.position().to_move());
  return picture;
}

Scores true_scores(const Question& question) {
  return scores_at(question.position(), question.plies);
}

std::vector<int> best_columns(const Scores& scores) {
  std::vector<int> best;
  for (int col = 0; col < column_count; ++col) {
    if (scores[col] == std::ranges::max(scores)) {
      best.push_back(col);
    }
  }
  return best;
}

std::string show_scores(const Scores& scores) {
  std::string text;
  for (const double score : scores) {
    text += fmt::format("{}{}", text.empty() ? "" : " ", score == 0 ? 0 : score);
  }
  return text;
}

std::string explain_score(const Question& question, int col) {
  const Position position = question.position();
  const Position next = position.with_move(col);
  const double score = true_scores(question)[col];
  const char mover = position.to_move();
  if (score == full_column_score) {
    return fmt::format("Column {} is full, so it scores -1.", col);
  }
  if (question.plies == 0) {
    return "At 0 ply, every column that is not full scores 50.";
  }
  if (next.is_over()) {
    return next.is_won()
               ? fmt::format("Column {} wins at once for {}, so it scores 100.", col, mover)
               : fmt::format("Column {} fills the board: a draw, which scores 50.", col);
  }
  if (score == undecided_score) {
    return fmt::format(
        "After column {}, neither side can force a win within the {} ply, so it scores 50.", col,
        question.plies);
  }
  if (score == win_score) {
    return fmt::format(
        "After column {}, {} wins within the {} ply whatever {} does, so it scores 100.", col,
        mover, question.plies, other(mover));
  }
  const Scores replies = scores_at(next, next.winning_moves() != 0 ? 1 : question.plies - 1);
  return fmt::format("After column {}, {} plays column {} and wins{}, so it scores 0.", col,
                     other(mover), std::ranges::max_element(replies) - replies.begin(),
                     next.winning_moves() != 0 ? "" : " by force");
}

int plain_cost(const Position& position, int plies, int limit) {
  int cost = 0;
  for (int col = 0; col < column_count && plies > 0 && cost <= limit; ++col) {
    if (position.allows(col)) {
      const Position next = position.with_move(col);
      cost += 1 + (plies == 1 || next.is_over() ? 0 : plain_cost(next, plies - 1, limit - cost));
    }
  }
  return cost;
}

}  // namespace connect4
