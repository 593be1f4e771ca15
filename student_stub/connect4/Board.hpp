#pragma once

#include <string>

// A board of 6 rows and 7 columns. README.md says what each method must do.
class Board {
public:
  Board();

  char at(int row, int col) const;
  bool allowsMove(int col) const;
  void addMove(int col, char checker);
  void removeMove(int col);
  void clear();
  bool isFull() const;
  bool winsFor(char checker) const;
  bool isOver() const;
  std::string toString() const;

private:
  // TODO: keep the checkers here.
};
