#include <algorithm>
#include <optional>
#include <stdexcept>

#include "model/generators.hpp"

namespace connect4 {
namespace {

constexpr Bits top_row = bottom_row << (row_count - 1);

bool has_feature(const Position& position, int plies, Feature feature) {
  const auto differs_at = [&](int other_plies) {
    return scores_at(position, plies) != scores_at(position, other_plies);
  };
  switch (feature) {
    case Feature::any:
      return true;
    case Feature::last_ply_matters:
      return differs_at(plies - 1);
    case Feature::next_ply_matters:
      return differs_at(plies + 1);
    case Feature::race:
      return position.winning_moves() != 0 &&
             (completions(position.waiter()) & position.playable()) != 0;
    case Feature::full_column:
      return (position.taken & top_row) != 0;
    case Feature::fills_a_column:
      return (position.playable() & top_row) != 0 && differs_at(0);
    case Feature::draw:
      return std::ranges::max(scores_at(position, plies)) == undecided_score;
    case Feature::last_cell_wins:
      return differs_at(cell_count - position.played - 1);
  }
  return false;
}

bool is_within_limits(const Position& position, const PositionSpec& spec) {
  const Bits allowed = bottom_row * ((Bits{1} << spec.max_height) - 1);
  return (position.taken & ~allowed) == 0 &&
         plain_cost(position, spec.plies, spec.max_cost) <= spec.max_cost;
}

/// How one random game is played. It never takes a win, so that it can go on.
struct PlayStyle {
  bool careful;   // gives the other side no win either, where it can help it
  int favourite;  // a column to stay near, or -1
};

std::optional<int> random_move(const Position& position, const PositionSpec& spec,
                               const PlayStyle& style, Dice& dice) {
  std::vector<int> possible;
  std::vector<int> safe;
  for (int col = 0; col < column_count; ++col) {
    const Position next = position.with_move(col);
    if (std::popcount(position.taken & column_bits(col)) < spec.max_height && !next.is_over()) {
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
  const auto distance = [&](int col) {
    return (col + column_count - style.favourite) % column_count;
  };
  return distance(second) < distance(first) ? second : first;
}

std::optional<Moves> try_one_game(const PositionSpec& spec, Dice& dice) {
  const PlayStyle style{!dice.one_in(3), dice.one_in(2) ? dice.below(column_count) : -1};
  const int earliest = dice.between(spec.fewest_moves, spec.most_moves);
  Moves moves;
  Position position;
  while (position.played < earliest || !is_within_limits(position, spec) ||
         !has_feature(position, spec.plies, spec.feature)) {
    const std::optional<int> col = random_move(position, spec, style, dice);
    if (!col || position.played == spec.most_moves) {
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

PositionSpec in_the_open(int plies, Feature feature) {
  const int height = row_count - std::max(plies, 1);
  return {.plies = plies, .feature = feature, .most_moves = height * 5 + 2, .max_height = height};
}

PositionSpec in_narrow_play(int plies, Feature feature, int max_cost) {
  return {.plies = plies,
          .feature = feature,
          .fewest_moves = 6,
          .most_moves = cell_count - 1 - plies,
          .max_cost = max_cost};
}

PositionSpec in_the_endgame(int plies, Feature feature, int empty_cells) {
  const int moves = cell_count - empty_cells;
  return {.plies = plies, .feature = feature, .fewest_moves = moves, .most_moves = moves};
}

Question random_question(const PositionSpec& spec, std::uint64_t seed) {
  // Specs that share a seed should not share their games.
  Dice dice(seed + 1'000 * spec.plies + 100 * static_cast<int>(spec.feature) + spec.most_moves);
  for (int game = 0; game < 1'000'000; ++game) {
    if (const std::optional<Moves> moves = try_one_game(spec, dice)) {
      return {*moves, spec.plies};
    }
  }
  throw std::logic_error("no position meets this spec");
}

std::vector<Question> simpler(const Question& question, const PositionSpec& spec) {
  std::vector<Question> smaller;
  const auto offer = [&](const Moves& moves) {
    if (is_unfinished_throughout(moves) && is_within_limits(Position::after(moves), spec) &&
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
