#pragma once

#include <array>
#include <string>

// A Connect Four board. It knows where the checkers are, but not whose turn it is.
class Board {
public:
  static constexpr int kRows = 6;
  static constexpr int kColumns = 7;
  static constexpr int kLineLength = 4;
  static constexpr char kEmpty = ' ';

  Board();

  // 'X', 'O' or ' '. Row 0 is the top.
  char at(int row, int col) const { return m_cells[row][col]; }

  // False for a full column, or no such column.
  bool allowsMove(int col) const;

  // Drops a checker into a column that allows a move.
  void addMove(int col, char checker);

  // Takes out a column's top checker. Does nothing for an empty column, or no such column.
  void removeMove(int col);

  void clear();
  bool isFull() const;
  bool winsFor(char checker) const;
  bool isOver() const;
  std::string toString() const;

private:
  static bool has_column(int col);

  // The row of a column's top checker, or kRows if it has none.
  int top_row(int col) const;

  // Whether four of `checker` start at (row, col) and go on in steps of (down, right).
  bool has_line(char checker, int row, int col, int down, int right) const;

  std::array<std::array<char, kColumns>, kRows> m_cells;
};
