#include "model/questions.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <optional>
#include <stdexcept>

#include "model/dice.hpp"
#include "model/grid.hpp"

namespace connect4 {
namespace {

constexpr Bits kTopRow = kBottomRow << (kRows - 1);

Scores scores_at(const Position& position, int plies) {
  constexpr int kTableBits = 14;
  static Solver solver(kTableBits);
  return solver.scores(position, plies);
}

bool has_feature(const Position& position, int plies, Feature feature) {
  const auto differs_at = [&](int other_plies) {
    return scores_at(position, plies) != scores_at(position, other_plies);
  };
  switch (feature) {
    case Feature::Any:
      return true;
    case Feature::LastPlyMatters:
      return differs_at(plies - 1);
    case Feature::NextPlyMatters:
      return differs_at(plies + 1);
    case Feature::Race:
      return position.winning_moves() != 0 &&
             (completions(position.waiter()) & position.playable()) != 0;
    case Feature::FullColumn:
      return (position.taken & kTopRow) != 0;
    case Feature::FillsAColumn:
      return (position.playable() & kTopRow) != 0 && differs_at(0);
    case Feature::Draw:
      return std::ranges::max(scores_at(position, plies)) == kUndecided;
    case Feature::LastCellWins:
      return differs_at(kCells - position.played - 1);
  }
  return false;
}

bool is_within_limits(const Position& position, const Aim& aim) {
  const Bits allowed = kBottomRow * ((Bits{1} << aim.max_height) - 1);
  return (position.taken & ~allowed) == 0 &&
         plain_cost(position, aim.plies, aim.max_cost) <= aim.max_cost;
}

// How one random game is played. It never takes a win, so that it can go on.
struct Style {
  bool careful;   // gives the other side no win either, where it can help it
  int favourite;  // a column to stay near, or -1
};

std::optional<int> random_move(const Position& position, const Aim& aim, const Style& style,
                               Dice& dice) {
  std::vector<int> possible;
  std::vector<int> safe;
  for (int col = 0; col < kColumns; ++col) {
    const Position next = position.with_move(col);
    if (std::popcount(position.taken & column_bits(col)) < aim.max_height && !next.is_over()) {
      possible.push_back(col);
      if (next.winning_moves() == 0) {
        safe.push_back(col);
      }
    }
  }
  if (possible.empty()) {
    return std::nullopt;
  }
  const std::vector<int>& choices =
      style.careful && !safe.empty() && !dice.one_in(12) ? safe : possible;
  const int first = dice.pick(choices);
  const int second = style.favourite < 0 ? first : dice.pick(choices);
  const auto distance = [&](int col) { return (col + kColumns - style.favourite) % kColumns; };
  return distance(second) < distance(first) ? second : first;
}

std::optional<Moves> try_one_game(const Aim& aim, Dice& dice) {
  const Style style{!dice.one_in(3), dice.one_in(2) ? dice.below(kColumns) : -1};
  const int earliest = dice.between(aim.fewest_moves, aim.most_moves);
  Moves moves;
  Position position;
  while (position.played < earliest || !is_within_limits(position, aim) ||
         !has_feature(position, aim.plies, aim.feature)) {
    const std::optional<int> col = random_move(position, aim, style, dice);
    if (!col || position.played == aim.most_moves) {
      return std::nullopt;
    }
    moves += static_cast<char>('0' + *col);
    position = position.with_move(*col);
  }
  return moves;
}

bool is_unfinished_throughout(const Moves& moves) {
  Position position;
  return std::ranges::none_of(moves, [&](char move) {
    position = position.with_move(move - '0');
    return position.is_over();
  });
}

}  // namespace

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
  if (score == kFullColumn) {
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
  if (score == kUndecided) {
    return fmt::format(
        "After column {}, neither side can force a win within the {} ply, so it scores 50.", col,
        question.plies);
  }
  if (score == kWin) {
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
  for (int col = 0; col < kColumns && plies > 0 && cost <= limit; ++col) {
    if (position.allows(col)) {
      const Position next = position.with_move(col);
      cost += 1 + (plies == 1 || next.is_over() ? 0 : plain_cost(next, plies - 1, limit - cost));
    }
  }
  return cost;
}

Aim in_the_open(int plies, Feature feature) {
  const int height = kRows - std::max(plies, 1);
  return {.plies = plies, .feature = feature, .most_moves = height * 5 + 2, .max_height = height};
}

Aim in_narrow_play(int plies, Feature feature, int max_cost) {
  return {.plies = plies,
          .feature = feature,
          .fewest_moves = 6,
          .most_moves = kCells - 1 - plies,
          .max_cost = max_cost};
}

Aim in_the_endgame(int plies, Feature feature, int empty_cells) {
  const int moves = kCells - empty_cells;
  return {.plies = plies, .feature = feature, .fewest_moves = moves, .most_moves = moves};
}

Question random_question(const Aim& aim, std::uint64_t seed) {
  // Aims that share a seed should not share their games.
  Dice dice(seed + 1'000 * aim.plies + 100 * static_cast<int>(aim.feature) + aim.most_moves);
  for (int game = 0; game < 1'000'000; ++game) {
    if (const std::optional<Moves> moves = try_one_game(aim, dice)) {
      return {*moves, aim.plies};
    }
  }
  throw std::logic_error("no position meets this aim");
}

std::vector<Question> smaller_questions(const Question& question, const Aim& aim) {
  std::vector<Question> smaller;
  const auto offer = [&](const Moves& moves) {
    if (is_unfinished_throughout(moves) && is_within_limits(Position::after(moves), aim) &&
        std::ranges::count(smaller, moves, &Question::moves) == 0) {
      smaller.push_back({moves, question.plies});
    }
  };
  const Moves& moves = question.moves;
  for (const std::size_t cut :
       {moves.size(), moves.size() / 4 * 2, std::size_t{2}, std::size_t{1}}) {
    for (std::size_t end = moves.size(); cut > 0 && end >= cut; end -= cut > 2 ? cut : 1) {
      offer(Moves(moves).erase(end - cut, cut));
    }
  }
  // Taking a move from each side, and closing up each side's own, recolours few checkers.
  for (std::size_t late = moves.size(); late-- > 3;) {
    for (std::size_t early = (late + 1) % 2; early + 1 < late; early += 2) {
      Moves rest = moves;
      for (std::size_t i = early; i + 1 < late; i += 2) {
        rest[i] = moves[i + 2];
      }
      offer(rest.erase(late - 1, 2));
    }
  }
  return smaller;
}

}  // namespace connect4
