#pragma once

// A position from legal play, as two bitboards.

#include <bit>
#include <cstdint>
#include <string>
#include <string_view>

namespace connect4 {

constexpr int row_count = 6;
constexpr int column_count = 7;
constexpr int cell_count = row_count * column_count;

/// A set of cells: seven bits a column, from the bottom up. The seventh is always clear, which
/// keeps a shifted line from running into the next column.
using Bits = std::uint64_t;
constexpr int column_stride = row_count + 1;
constexpr Bits bottom_row = 0x40810204081;
constexpr Bits all_cells = bottom_row * 0b111111;

constexpr Bits column_bits(int col) {
  return Bits{0b111111} << (col * column_stride);
}

constexpr bool has_four(Bits cells) {
  const auto along = [cells](int step) {
    const Bits pairs = cells & (cells >> step);
    return pairs & (pairs >> 2 * step);
  };
  return (along(1) | along(column_stride - 1) | along(column_stride) | along(column_stride + 1)) !=
         0;
}

/// The cells, free or not, that would make four in a row with three of `cells`.
constexpr Bits completions(Bits cells) {
  const auto along = [cells](int step) {
    const Bits two_before = (cells << step) & (cells << 2 * step);
    const Bits two_after = (cells >> step) & (cells >> 2 * step);
    return (two_before & (cells << 3 * step | cells >> step)) |
           (two_after & (cells >> 3 * step | cells << step));
  };
  const Bits upright = (cells << 1) & (cells << 2) & (cells << 3);
  return (upright | along(column_stride - 1) | along(column_stride) | along(column_stride + 1)) &
         all_cells;
}

/// The columns played from the empty board, as digits. X plays first.
using Moves = std::string;

struct Position {
  Bits mover = 0;  ///< The checkers of the side to move
  Bits taken = 0;
  int played = 0;

  /// `moves` must be legal; parse_moves makes sure of that.
  static Position after(const Moves& moves);

  Bits waiter() const { return mover ^ taken; }
  Bits empty() const { return all_cells & ~taken; }
  Bits playable() const { return (taken + bottom_row) & all_cells; }
  Bits winning_moves() const { return completions(mover) & playable(); }
  char to_move() const { return played % 2 == 0 ? 'X' : 'O'; }
  bool allows(int col) const { return (playable() & column_bits(col)) != 0; }
  bool is_won() const { return has_four(waiter()); }
  bool is_over() const { return played == cell_count || is_won(); }

  Position with_cell(Bits cell) const { return {waiter(), taken | cell, played + 1}; }
  Position with_move(int col) const { return with_cell(playable() & column_bits(col)); }

  /// Different for every position, below 2^49, and never 0.
  Bits key() const { return mover + taken + bottom_row; }
};

/// Reads columns 0-6, with or without dashes. Throws std::invalid_argument, naming the move, unless
/// they are legal play that leaves the game unfinished.
Moves parse_moves(std::string_view text);

/// "4-3-4", as the assignment writes moves.
std::string with_dashes(const Moves& moves);

}  // namespace connect4
