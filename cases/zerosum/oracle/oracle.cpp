#include "oracle/oracle.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>

namespace zerosum {
namespace {

template <class Sum, class Weight>
std::vector<Sum> weigh(const Matrix& game, Side side, const std::vector<Weight>& weights) {
  std::vector<Sum> sums(move_count(game, side));
  for (std::size_t row = 0; row < game.size(); ++row) {
    for (std::size_t column = 0; column < game[row].size(); ++column) {
      const Sum entry = game[row][column];
      if (side == Side::max) {
        sums[row] += entry * weights.at(column);
      } else {
        sums[column] += entry * weights.at(row);
      }
    }
  }
  return sums;
}

}  // namespace

Side other(Side side) {
  return side == Side::max ? Side::min : Side::max;
}

int move_count(const Matrix& game, Side side) {
  return static_cast<int>(side == Side::max ? game.size() : game.front().size());
}

Matrix transposed(const Matrix& game) {
  Matrix result(game.front().size());
  for (const std::vector<int>& row : game) {
    for (std::size_t column = 0; column < row.size(); ++column) {
      result[column].push_back(row[column]);
    }
  }
  return result;
}

Totals totals(const Matrix& game, Side side, const Counts& opponent) {
  return weigh<std::int64_t>(game, side, opponent);
}

std::vector<int> best_moves(const Totals& totals, Side side) {
  const auto [smallest, largest] = std::ranges::minmax(totals);
  std::vector<int> moves;
  for (std::size_t move = 0; move < totals.size(); ++move) {
    if (totals[move] == (side == Side::max ? largest : smallest)) {
      moves.push_back(static_cast<int>(move));
    }
  }
  return moves;
}

std::optional<int> move_between(const Counts& before, const Counts& after) {
  if (before.size() != after.size()) {
    return std::nullopt;
  }
  std::optional<int> move;
  for (std::size_t index = 0; index < before.size(); ++index) {
    const std::int64_t rise = static_cast<std::int64_t>(after[index]) - before[index];
    if (rise == 1 && !move) {
      move = static_cast<int>(index);
    } else if (rise != 0) {
      return std::nullopt;
    }
  }
  return move;
}

Bracket bracket(const Matrix& game, const std::vector<double>& rows,
                const std::vector<double>& columns) {
  return {std::ranges::min(weigh<double>(game, Side::min, rows)) / sum_of(rows),
          std::ranges::max(weigh<double>(game, Side::max, columns)) / sum_of(columns)};
}

Bracket bracket(const Matrix& game, const Counts& rows, const Counts& columns) {
  return bracket(game, std::vector<double>(rows.begin(), rows.end()),
                 std::vector<double>(columns.begin(), columns.end()));
}

double allowed_gap(const Matrix& game, int rounds) {
  int smallest = game[0][0];
  int largest = game[0][0];
  for (const std::vector<int>& row : game) {
    smallest = std::min(smallest, std::ranges::min(row));
    largest = std::max(largest, std::ranges::max(row));
  }
  return 2.0 * (largest - smallest) / std::sqrt(rounds);
}

}  // namespace zerosum
