// The board as the student knows it. Unlike a Position, it need not come from legal play.
#pragma once

#include <array>
#include <gradekit/picture.hpp>
#include <string>
#include <vector>

#include "oracle/position.hpp"

namespace connect4 {

constexpr char other(char checker) {
  return checker == 'X' ? 'O' : 'X';
}

struct Grid {
  std::string cells = std::string(kCells, ' ');  // row after row, from the top

  static Grid after(const Moves& moves);

  char at(int row, int col) const { return cells[row * kColumns + col]; }
  int height(int col) const;
  bool allows(int col) const { return col >= 0 && col < kColumns && height(col) < kRows; }
  bool is_full() const { return cells.find(' ') == std::string::npos; }
  bool wins_for(char checker) const;
  bool is_over() const { return is_full() || wins_for('X') || wins_for('O'); }
  void add(int col, char checker);
  void remove(int col);

  bool operator==(const Grid&) const = default;
};

// As Board::toString draws it, less the last newline.
std::string describe(const Grid& grid);
gradekit::Picture draw(const Grid& grid);

// One call that changes a board.
struct Step {
  enum class Kind { Add, Remove, Clear };
  Kind kind = Kind::Add;
  int col = 0;
  char checker = 'X';
};

void apply(const Step& step, Grid& grid);

// Calls to make on a new board.
struct Script {
  std::vector<Step> steps;

  static Script of(const Moves& moves);
  Grid result() const;
};

// The steps in brief, and the board that they should leave.
std::string describe(const Script& script);
gradekit::Picture draw(const Script& script);

}  // namespace connect4
