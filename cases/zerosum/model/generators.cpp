#include "model/generators.hpp"

#include <algorithm>
#include <cstddef>

namespace zerosum {
namespace {

constexpr int largest_entry = 100;
constexpr int most_moves = 1'000'000;
constexpr int match_rounds = 300;

Side either_side(Dice& dice) {
  return dice.one_in(2) ? Side::max : Side::min;
}

Matrix random_game(Dice& dice, int rows, int columns, int low, int high) {
  Matrix game(rows, std::vector<int>(columns));
  for (std::vector<int>& row : game) {
    std::ranges::generate(row, [&] { return dice.between(low, high); });
  }
  return game;
}

Matrix square_game(Dice& dice, int low, int high) {
  const int size = dice.between(2, 5);
  return random_game(dice, size, size, low, high);
}

/// What the generators choose positions by.
struct BestMoveSummary {
  std::int64_t gain;  ///< What a best move wins for the mover
  std::size_t best_moves;
  std::size_t moves;
};

bool is_plain(const BestMoveSummary& summary) {
  return summary.gain > 0 && summary.best_moves == 1;
}

/// Up to four positions of one game, each of them accepted.
Moves build_moves(Dice& dice, Side side, const std::function<Matrix()>& make_game,
                  bool (*accept)(const BestMoveSummary&)) {
  Moves moves{side, {}, {}};
  while (moves.opponent.empty()) {
    moves.game = make_game();
    Counts counts(move_count(moves.game, other(side)));
    for (int step = 0; step < 4; ++step) {
      // Each step outweighs the last, or the best move would seldom change.
      for (int& count : counts) {
        count += dice.one_in(3) ? 0 : dice.between(1, 3 << step);
      }
      const Totals sums = totals(moves.game, side, counts);
      const std::vector<int> best = best_moves(sums, side);
      const std::int64_t gain = side == Side::max ? sums[best[0]] : -sums[best[0]];
      if (std::ranges::max(counts) > 0 && accept({gain, best.size(), sums.size()})) {
        moves.opponent.push_back(counts);
      }
    }
  }
  return moves;
}

}  // namespace

Generator<Moves> plain_moves(Side side) {
  return [side](Dice& dice) {
    return build_moves(
        dice, side, [&] { return square_game(dice, -10, 10); }, is_plain);
  };
}

Generator<Moves> no_moves(Side side) {
  return [side](Dice& dice) { return Moves{side, plain_moves(side)(dice).game, {}}; };
}

Moves first_move(Dice& dice) {
  const Matrix game = square_game(dice, -10, 10);
  return {either_side(dice), game, {Counts(game.size())}};
}

Generator<Moves> tied_moves(Side side) {
  return [side](Dice& dice) {
    return build_moves(
        dice, side, [&] { return square_game(dice, -2, 2); },
        [](const BestMoveSummary& summary) {
          return summary.gain > 0 && summary.best_moves > 1 && summary.best_moves < summary.moves;
        });
  };
}

Generator<Moves> losing_moves(Side side) {
  return [side](Dice& dice) {
    const int low = side == Side::max ? -dice.between(2, 10) : 0;
    const int high = side == Side::max ? 0 : dice.between(2, 10);
    return build_moves(
        dice, side, [&] { return square_game(dice, low, high); },
        [](const BestMoveSummary& summary) {
          return summary.gain <= 0 && summary.best_moves == 1;
        });
  };
}

Generator<Moves> oblong_moves(Side side) {
  return [side](Dice& dice) {
    const int shorter = dice.between(1, 4);
    const int longer = dice.one_in(10) ? 100 : shorter + dice.between(1, 5);
    const bool tall = dice.one_in(2);
    const auto make_game = [&] {
      return random_game(dice, tall ? longer : shorter, tall ? shorter : longer, -largest_entry,
                         largest_entry);
    };
    return build_moves(dice, side, make_game, is_plain);
  };
}

Moves extreme_moves(Dice& dice) {
  const Side side = either_side(dice);
  const int size = dice.one_in(40) ? 100 : dice.between(2, 5);
  // Nearly all of the opponent's moves are of one kind, and it has made each other once.
  const int heavy = dice.between(0, size - 1);
  Counts counts(size, 1);
  counts[heavy] = most_moves - (size - 1);
  Matrix game = random_game(dice, size, size, -1, 1);
  const int sign = dice.one_in(2) ? 1 : -1;
  const int spread = dice.one_in(2) ? 0 : dice.between(1, 2 * largest_entry);
  for (std::vector<int>& row : game) {
    row[heavy] = sign * (largest_entry - dice.between(0, spread));
  }
  return {side, side == Side::max ? game : transposed(game), {counts}};
}

Match square_match(Dice& dice) {
  const int size = dice.between(2, 8);
  const int largest = dice.one_in(4) ? largest_entry : 10;
  return {random_game(dice, size, size, -largest, largest), match_rounds, ""};
}

Match oblong_match(Dice& dice) {
  const int shorter = dice.between(1, 3);
  const Matrix game = random_game(dice, shorter, dice.between(shorter + 1, 10), -10, 10);
  return {dice.one_in(2) ? game : transposed(game), match_rounds, ""};
}

Match special_match(Dice& dice) {
  Matrix game = square_game(dice, -10, 10);
  const int last = static_cast<int>(game.size()) - 1;
  const int row = dice.between(0, last);
  const int column = dice.between(0, last);
  switch (dice.between(0, 4)) {
    case 0:
      return {square_game(dice, -10, -1), match_rounds, "Every entry is negative"};
    case 1:
      return {square_game(dice, 1, 10), match_rounds, "Every entry is positive"};
    case 2:
      return {square_game(dice, game[0][0], game[0][0]), match_rounds, "A constant game"};
    case 3:
      for (int index = 0; index <= last; ++index) {
        game[row][index] = std::max(game[row][index], game[row][column]);
        game[index][column] = std::min(game[index][column], game[row][column]);
      }
      return {game, match_rounds, "A game with a saddle point"};
    default:
      for (int index = 0; index <= last; ++index) {
        game[row][index] = game[(row + 1) % (last + 1)][index] - dice.between(1, 3);
      }
      for (std::vector<int>& entries : game) {
        entries[column] = entries[(column + 1) % (last + 1)] + 1;
      }
      return {game, match_rounds, "A game with a dominated row and column"};
  }
}

}  // namespace zerosum
