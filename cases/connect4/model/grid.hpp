#pragma once

// The board as the student knows it. Unlike a Position, it need not come from legal play.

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
  std::string cells = std::string(cell_count, ' ');  ///< Row after row, from the top

  static Grid after(const Moves& moves);

  char at(int row, int col) const { return cells[row * column_count + col]; }
  int height(int col) const;
  bool allows(int col) const { return col >= 0 && col < column_count && height(col) < row_count; }
  bool is_full() const { return cells.find(' ') == std::string::npos; }
  bool wins_for(char checker) const;
  bool is_over() const { return is_full() || wins_for('X') || wins_for('O'); }

  // Named as in the student's Board, so that `apply` serves both.
  void addMove(int col, char checker);
  void removeMove(int col);
  void clear() { *this = {}; }

  bool operator==(const Grid&) const = default;
};

/// As Board::toString draws it, less the last newline.
std::string describe(const Grid& grid);
gradekit::Picture draw(const Grid& grid);

/// One call that changes a board.
struct Step {
  enum class Kind { add, remove, clear };
  Kind kind = Kind::add;
  int col = 0;
  char checker = 'X';
};

/// Takes the step on a Grid or on the student's Board.
template <class AnyBoard>
void apply(const Step& step, AnyBoard& board) {
  if (step.kind == Step::Kind::add) {
    board.addMove(step.col, step.checker);
  } else if (step.kind == Step::Kind::remove) {
    board.removeMove(step.col);
  } else {
    board.clear();
  }
}

/// Calls to make on a new board.
struct Script {
  std::vector<Step> steps;

  static Script of(const Moves& moves);
  static std::vector<Script> of_each(const std::vector<Moves>& games);
  /// This script, and one more step.
  Script then(const Step& step) const;
  Grid result() const;
};

/// The steps in brief, and the board that they should leave.
std::string describe(const Script& script);
gradekit::Picture draw(const Script& script);

}  // namespace connect4
