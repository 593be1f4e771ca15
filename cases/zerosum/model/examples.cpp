#include "model/examples.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <gradekit/show.hpp>

namespace zerosum {
namespace {

using gradekit::Table;

Matrix read_game(const Table& entry) {
  Matrix game = entry.integer_rows("payoffs");
  if (game.empty() || game[0].empty()) {
    entry.reject("payoffs", "expected at least one row and one column");
  }
  for (const std::vector<int>& row : game) {
    if (row.size() != game[0].size()) {
      entry.reject("payoffs", "the rows differ in length");
    }
    if (std::ranges::min(row) < -100 || std::ranges::max(row) > 100) {
      entry.reject("payoffs", "students are promised entries from -100 to 100");
    }
  }
  return game;
}

Counts read_counts(const Table& entry, const char* key, const Matrix& game, Side side) {
  Counts counts = entry.integers(key);
  if (static_cast<int>(counts.size()) != move_count(game, side)) {
    entry.reject(key, fmt::format("expected {} counts", move_count(game, side)));
  }
  if (std::ranges::min(counts) < 0 || sum_of(counts) > 1e6) {
    entry.reject(key, "counts cannot be negative, or sum to more than a million");
  }
  return counts;
}

std::vector<double> read_range(const Table& entry, const char* key) {
  std::vector<double> range = entry.numbers(key);
  if (!range.empty() && (range.size() != 2 || range[0] > range[1])) {
    entry.reject(key, "expected the least and the most per cent");
  }
  return range;
}

}  // namespace

Moves read_step(const Table& entry) {
  const std::string player = entry.text("player");
  if (player != "max" && player != "min") {
    entry.reject("player", "expected max or min");
  }
  Moves moves{player == "max" ? Side::max : Side::min, read_game(entry), {}};
  moves.opponent.push_back(read_counts(entry, "against", moves.game, other(moves.side)));
  const Totals sums = totals(moves.game, moves.side, moves.opponent[0]);
  const std::vector<int> best = best_moves(sums, moves.side);
  if (entry.integers("best") != best) {
    entry.reject("best", fmt::format("the totals are {}, so the best moves are {}",
                                     gradekit::show(sums), gradekit::show(best)));
  }
  return moves;
}

KnownGame read_known_game(const Table& entry) {
  const Matrix game = read_game(entry);
  const Bracket ends = bracket(game, read_counts(entry, "rows", game, Side::max),
                               read_counts(entry, "columns", game, Side::min));
  if (!(std::abs(ends.gap()) < 1e-9)) {
    entry.reject("rows", fmt::format("these strategies are not optimal: they only show that the "
                                     "value is from {:.4g} to {:.4g}",
                                     ends.lower, ends.upper));
  }
  const std::string name = fmt::format("{}, whose value is {:.4g}", entry.text("name"), ends.lower);
  return {{game, 1000, name},
          {ends.lower, read_range(entry, "first_row"), read_range(entry, "first_column")}};
}

}  // namespace zerosum
