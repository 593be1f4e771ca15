#pragma once

// The arithmetic of a zero-sum game. Nothing here chooses among equal moves, and nothing solves a
// game: the gap certifies a pair of strategies by itself.

#include <cstdint>
#include <numeric>
#include <optional>
#include <vector>

#include "course/zerosum.hpp"

namespace zerosum {

enum class Side { max, min };
using Counts = std::vector<int>;
using Totals = std::vector<std::int64_t>;

template <class Number>
double sum_of(const std::vector<Number>& numbers) {
  return std::accumulate(numbers.begin(), numbers.end(), 0.0);
}

Side other(Side side);
int move_count(const Matrix& game, Side side);
Matrix transposed(const Matrix& game);

/// What each of the side's moves pays the row player, against the opponent's counts.
Totals totals(const Matrix& game, Side side, const Counts& opponent);
/// Where the totals are largest for max, or smallest for min.
std::vector<int> best_moves(const Totals& totals, Side side);
/// The move that was made, if `after` is `before` with one added to one count.
std::optional<int> move_between(const Counts& before, const Counts& after);

/// Two mixed strategies put the game's value between these.
struct Bracket {
  double lower = 0;  ///< What the row strategy wins at least
  double upper = 0;  ///< What the column strategy pays at most
  double gap() const { return upper - lower; }
};

/// The weights may be counts or percentages. Each side's must sum to more than 0.
Bracket bracket(const Matrix& game, const std::vector<double>& rows,
                const std::vector<double>& columns);
Bracket bracket(const Matrix& game, const Counts& rows, const Counts& columns);

/// Twice the spread of the entries, over the root of the number of rounds.
double allowed_gap(const Matrix& game, int rounds);

}  // namespace zerosum
