#include "tournament/referee.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <gradekit/dice.hpp>

#include "model/grid.hpp"
#include "model/inputs.hpp"

namespace connect4 {
namespace {

void list_leaves(const Position& position, int plies, const Moves& line,
                 std::vector<Moves>& leaves) {
  if (plies == 0 || position.is_over()) {
    leaves.push_back(line);
    return;
  }
  for (int col = 0; col < column_count; ++col) {
    if (position.allows(col)) {
      list_leaves(position.with_move(col), plies - 1, line + static_cast<char>('0' + col), leaves);
    }
  }
}

/// Walks the tree as list_leaves did, and takes a value at each leaf.
double minimax(const Position& position, int plies, bool our_turn, const double*& values) {
  if (plies == 0 || position.is_over()) {
    return *values++;
  }
  std::optional<double> best;
  for (int col = 0; col < column_count; ++col) {
    if (position.allows(col)) {
      const double value = minimax(position.with_move(col), plies - 1, !our_turn, values);
      best = !best ? value : our_turn ? std::max(*best, value) : std::min(*best, value);
    }
  }
  return *best;
}

/// For the side to move at `root`.
double plain_value(Position root, const Moves& line) {
  for (const char move : line) {
    root = root.with_move(move - '0');
  }
  return !root.is_won() ? undecided_score : line.size() % 2 == 1 ? win_score : loss_score;
}

void check_values(const std::vector<double>& values, const Moves& moves,
                  const std::vector<Moves>& lines) {
  if (values.size() != lines.size()) {
    throw Forfeit(Forfeit::Cause::no_answer, "The entry did not give a value for each board.");
  }
  const Position root = Position::after(moves);
  for (std::size_t i = 0; i < lines.size(); ++i) {
    const bool lost = plain_value(root, lines[i]) == loss_score;
    if (lost ? values[i] != 0 : !(values[i] > 0)) {
      const std::string message = fmt::format(
          "tournamentEvaluate returned {} for the board after the further moves {}, which {} has "
          "{}.",
          values[i], with_dashes(lines[i]), root.to_move(),
          lost ? "lost: it must return 0" : "not lost: it must return a positive number");
      throw Forfeit(lost ? Forfeit::Cause::not_zero_when_lost : Forfeit::Cause::not_positive,
                    message);
    }
  }
}

std::uint64_t tiebreak_hash(const Position& position) {
  constexpr std::uint64_t golden_ratio = 0x9e3779b97f4a7c15;
  const std::uint64_t mixed = position.key() * golden_ratio;
  return (mixed ^ mixed >> 32) * golden_ratio;
}

}  // namespace

std::vector<double> plain_evaluation(const Moves& moves, const std::vector<Moves>& lines) {
  const Position root = Position::after(moves);
  std::vector<double> values(lines.size());
  std::ranges::transform(lines, values.begin(),
                         [&](const Moves& line) { return plain_value(root, line); });
  return values;
}

int choose_move(const Evaluation& evaluation, const Moves& moves, int plies) {
  const Position position = Position::after(moves);
  std::vector<Moves> lines;
  list_leaves(position, plies, "", lines);
  const std::vector<double> values = evaluation(moves, lines);
  check_values(values, moves, lines);

  const double* next_value = values.data();
  std::pair<double, std::uint64_t> best{-1, 0};
  int choice = 0;
  for (int col = 0; col < column_count; ++col) {
    if (position.allows(col)) {
      const Position next = position.with_move(col);
      const std::pair merit{minimax(next, plies - 1, false, next_value), tiebreak_hash(next)};
      if (merit > best) {
        best = merit;
        choice = col;
      }
    }
  }
  return choice;
}

Moves opening(std::uint64_t seed, int number) {
  constexpr int opening_length = 4;
  constexpr int quick_win = 5;
  gradekit::Dice dice(seed);
  std::vector<Bits> used;
  while (true) {
    Moves moves;
    while (moves.size() < opening_length) {
      moves += static_cast<char>('0' + dice.below(column_count));
    }
    const Bits key = Position::after(moves).key();
    if (std::ranges::count(used, key) == 0 &&
        std::ranges::max(true_scores({moves, quick_win})) == undecided_score) {
      if (static_cast<int>(used.size()) == number) {
        return moves;
      }
      used.push_back(key);
    }
  }
}

PlayedGame play_game(const std::array<Evaluation, 2>& sides, const Moves& opening, int plies) {
  Moves moves = opening;
  while (!Position::after(moves).is_over()) {
    const int side = static_cast<int>(moves.size() % 2);
    try {
      moves += static_cast<char>('0' + choose_move(sides[side], moves, plies));
    } catch (const Forfeit& forfeit) {
      return {moves, 1 - side, forfeit};
    }
  }
  const int last_mover = static_cast<int>((moves.size() + 1) % 2);
  return {moves, Position::after(moves).is_won() ? std::optional(last_mover) : std::nullopt, {}};
}

}  // namespace connect4
