#include <algorithm>
#include <cstddef>

#include "inputs.hpp"

namespace zerosum {
namespace {

constexpr int largest_entry = 100;
constexpr int most_moves = 1'000'000;
constexpr int match_rounds = 300;

/// The standard distributions differ between libraries, and the inputs must not.
int between(Random& random, int low, int high) {
  return low + static_cast<int>(random() % (high - low + 1));
}

Side either_side(Random& random) {
  return between(random, 0, 1) == 0 ? Side::max : Side::min;
}

Matrix random_game(Random& random, int rows, int columns, int low, int high) {
  Matrix game(rows, std::vector<int>(columns));
  for (std::vector<int>& row : game) {
    std::ranges::generate(row, [&] { return between(random, low, high); });
  }
  return game;
}

Matrix square_game(Random& random, int low, int high) {
  const int size = between(random, 2, 5);
  return random_game(random, size, size, low, high);
}

/// How a position looks to the mover.
struct Prospect {
  std::int64_t gain;  ///< Of a best move
  std::size_t best_moves;
  std::size_t moves;
};

bool is_plain(const Prospect& prospect) {
  return prospect.gain > 0 && prospect.best_moves == 1;
}

/// Up to four positions of one game, each of them accepted.
Moves build_moves(Random& random, Side side, const std::function<Matrix()>& make_game,
                  bool (*accept)(const Prospect&)) {
  Moves moves{side, {}, {}};
  while (moves.opponent.empty()) {
    moves.game = make_game();
    Counts counts(move_count(moves.game, other(side)));
    for (int step = 0; step < 4; ++step) {
      // Each step outweighs the last, or the best move would seldom change.
      for (int& count : counts) {
        count += between(random, 0, 2) == 0 ? 0 : between(random, 1, 3 << step);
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
  return [side](Random& random) {
    return build_moves(
        random, side, [&] { return square_game(random, -10, 10); }, is_plain);
  };
}

Moves first_move(Random& random) {
  const Matrix game = square_game(random, -10, 10);
  return {either_side(random), game, {Counts(game.size())}};
}

Generator<Moves> tied_moves(Side side) {
  return [side](Random& random) {
    return build_moves(
        random, side, [&] { return square_game(random, -2, 2); },
        [](const Prospect& at) {
          return at.gain > 0 && at.best_moves > 1 && at.best_moves < at.moves;
        });
  };
}

Generator<Moves> losing_moves(Side side) {
  return [side](Random& random) {
    const int low = side == Side::max ? -between(random, 2, 10) : 0;
    const int high = side == Side::max ? 0 : between(random, 2, 10);
    return build_moves(
        random, side, [&] { return square_game(random, low, high); },
        [](const Prospect& at) { return at.gain <= 0 && at.best_moves == 1; });
  };
}

Generator<Moves> oblong_moves(Side side) {
  return [side](Random& random) {
    const int shorter = between(random, 1, 4);
    const int longer = between(random, 0, 9) == 0 ? 100 : shorter + between(random, 1, 5);
    const bool tall = between(random, 0, 1) == 0;
    const auto make_game = [&] {
      return random_game(random, tall ? longer : shorter, tall ? shorter : longer, -largest_entry,
                         largest_entry);
    };
    return build_moves(random, side, make_game, is_plain);
  };
}

Moves extreme_moves(Random& random) {
  const Side side = either_side(random);
  const int size = between(random, 0, 39) == 0 ? 100 : between(random, 2, 5);
  // Nearly all of the opponent's moves are of one kind, and it has made each other once.
  const int heavy = between(random, 0, size - 1);
  Counts counts(size, 1);
  counts[heavy] = most_moves - (size - 1);
  Matrix game = random_game(random, size, size, -1, 1);
  const int sign = between(random, 0, 1) == 0 ? 1 : -1;
  const int spread = between(random, 0, 1) == 0 ? 0 : between(random, 1, 2 * largest_entry);
  for (std::vector<int>& row : game) {
    row[heavy] = sign * (largest_entry - between(random, 0, spread));
  }
  return {side, side == Side::max ? game : transposed(game), {counts}};
}

Match square_match(Random& random) {
  const int size = between(random, 2, 8);
  const int largest = between(random, 0, 3) == 0 ? largest_entry : 10;
  return {random_game(random, size, size, -largest, largest), match_rounds, ""};
}

Match oblong_match(Random& random) {
  const int shorter = between(random, 1, 3);
  const Matrix game = random_game(random, shorter, between(random, shorter + 1, 10), -10, 10);
  return {between(random, 0, 1) == 0 ? game : transposed(game), match_rounds, ""};
}

Match special_match(Random& random) {
  Matrix game = square_game(random, -10, 10);
  const int last = static_cast<int>(game.size()) - 1;
  const int row = between(random, 0, last);
  const int column = between(random, 0, last);
  switch (between(random, 0, 4)) {
    case 0:
      return {square_game(random, -10, -1), match_rounds, "Every entry is negative"};
    case 1:
      return {square_game(random, 1, 10), match_rounds, "Every entry is positive"};
    case 2:
      return {square_game(random, game[0][0], game[0][0]), match_rounds, "A constant game"};
    case 3:
      for (int index = 0; index <= last; ++index) {
        game[row][index] = std::max(game[row][index], game[row][column]);
        game[index][column] = std::min(game[index][column], game[row][column]);
      }
      return {game, match_rounds, "A game with a saddle point"};
    default:
      for (int index = 0; index <= last; ++index) {
        game[row][index] = game[(row + 1) % (last + 1)][index] - between(random, 1, 3);
      }
      for (std::vector<int>& entries : game) {
        entries[column] = entries[(column + 1) % (last + 1)] + 1;
      }
      return {game, match_rounds, "A game with a dominated row and column"};
  }
}

}  // namespace zerosum
