// A line of four cells is worth something to a player until the opponent enters it. A line that
// lacks one checker is a threat, and threats decide most games: as the board fills, X is left with
// the odd rows (counting from one at the bottom) and O with the even ones.
#include "Prospects.hpp"

#include <array>
#include <bit>
#include <cstdint>

namespace {

// A set of cells, a bit for each: column after column, from the bottom up. A spare bit above each
// column keeps lines from running into the next one.
using Cells = std::uint64_t;
constexpr int kStride = Board::kRows + 1;
constexpr std::array kDirections = {1, kStride, kStride - 1, kStride + 1};
constexpr Cells kBottomRow = 0x40810204081;
constexpr Cells kOddRows = kBottomRow * 0b010101;
constexpr Cells kEvenRows = kBottomRow * 0b101010;

constexpr int kPerCheckerInLine = 2;
constexpr int kPerThreat = 15;
constexpr int kPerThreatOnOwnRow = 40;
constexpr int kAboutToWin = 10'000;

struct Side {
  bool has_won = false;
  int line_value = 0;
  Cells threats = 0;
};

Cells cells_of(const Board& board, char checker) {
  Cells cells = 0;
  for (int row = 0; row < Board::kRows; ++row) {
    for (int col = 0; col < Board::kColumns; ++col) {
      if (board.at(row, col) == checker) {
        cells |= Cells{1} << (col * kStride + Board::kRows - 1 - row);
      }
    }
  }
  return cells;
}

Side survey(Cells own, Cells empty) {
  Side side;
  const Cells usable = own | empty;
  for (const int step : kDirections) {
    // Bit i of each set below describes the line that starts at cell i.
    const Cells open = usable & (usable >> step) & (usable >> 2 * step) & (usable >> 3 * step);
    const Cells a = open & own;
    const Cells b = open & (own >> step);
    const Cells c = open & (own >> 2 * step);
    const Cells d = open & (own >> 3 * step);
    side.has_won = side.has_won || (a & b & c & d) != 0;
    side.threats |= empty & ((b & c & d) | (a & c & d) << step | (a & b & d) << 2 * step |
                             (a & b & c) << 3 * step);
    if (step != 1) {  // an upright line is too easily blocked to count
      const int checkers =
          std::popcount(a) + std::popcount(b) + std::popcount(c) + std::popcount(d);
      side.line_value += kPerCheckerInLine * checkers;
    }
  }
  return side;
}

// A threat in a playable cell is blocked at once, and one just above the opponent's never ripens.
int lasting_value(const Side& side, const Side& opponent, Cells own_rows, Cells playable) {
  const Cells lasting = side.threats & ~playable & ~(opponent.threats << 1);
  return side.line_value + kPerThreat * std::popcount(lasting) +
         kPerThreatOnOwnRow * std::popcount(lasting & own_rows);
}

// What the threats in playable cells are worth to the side whose turn it is.
int urgent_value(const Side& mover, const Side& waiter, Cells playable) {
  if ((mover.threats & playable) != 0) {
    return 2 * kAboutToWin;
  }
  const Cells must_block = waiter.threats & playable;
  const bool cannot_block =
      std::popcount(must_block) > 1 || (must_block << 1 & waiter.threats) != 0;
  return cannot_block ? -kAboutToWin : 0;
}

int prospects_of_x(const Board& board) {
  const Cells x_cells = cells_of(board, 'X');
  const Cells o_cells = cells_of(board, 'O');
  const Cells taken = x_cells | o_cells;
  const Cells empty = (kOddRows | kEvenRows) & ~taken;
  const Side x = survey(x_cells, empty);
  const Side o = survey(o_cells, empty);
  if (x.has_won || o.has_won) {
    return x.has_won ? kDecided : -kDecided;
  }
  const Cells playable = (taken + kBottomRow) & empty;
  const bool x_to_move = std::popcount(taken) % 2 == 0;
  return lasting_value(x, o, kOddRows, playable) - lasting_value(o, x, kEvenRows, playable) +
         (x_to_move ? urgent_value(x, o, playable) : -urgent_value(o, x, playable));
}

}  // namespace

int prospects(const Board& board, char checker) {
  return checker == 'X' ? prospects_of_x(board) : -prospects_of_x(board);
}
