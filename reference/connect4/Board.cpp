#include "Board.hpp"

Board::Board() {
  clear();
}

bool Board::allowsMove(int col) const {
  return has_column(col) && m_cells[0][col] == kEmpty;
}

void Board::addMove(int col, char checker) {
  m_cells[top_row(col) - 1][col] = checker;
}

void Board::removeMove(int col) {
  if (!has_column(col)) {
    return;
  }
  const int row = top_row(col);
  if (row < kRows) {
    m_cells[row][col] = kEmpty;
  }
}

void Board::clear() {
  for (auto& row : m_cells) {
    row.fill(kEmpty);
  }
}

bool Board::isFull() const {
  for (int col = 0; col < kColumns; ++col) {
    if (allowsMove(col)) {
      return false;
    }
  }
  return true;
}

bool Board::winsFor(char checker) const {
  for (int row = 0; row < kRows; ++row) {
    for (int col = 0; col < kColumns; ++col) {
      if (m_cells[row][col] != checker) {
        continue;
      }
      if (has_line(checker, row, col, 0, 1) || has_line(checker, row, col, 1, 0) ||
          has_line(checker, row, col, 1, 1) || has_line(checker, row, col, 1, -1)) {
        return true;
      }
    }
  }
  return false;
}

bool Board::isOver() const {
  return isFull() || winsFor('X') || winsFor('O');
}

std::string Board::toString() const {
  std::string text;
  for (const auto& row : m_cells) {
    for (const char cell : row) {
      text += '|';
      text += cell;
    }
    text += "|\n";
  }
  text += std::string(2 * kColumns + 1, '-') + '\n';
  for (int col = 0; col < kColumns; ++col) {
    text += ' ' + std::to_string(col);
  }
  return text + '\n';
}

bool Board::has_column(int col) {
  return col >= 0 && col < kColumns;
}

int Board::top_row(int col) const {
  int row = 0;
  while (row < kRows && m_cells[row][col] == kEmpty) {
    ++row;
  }
  return row;
}

bool Board::has_line(char checker, int row, int col, int down, int right) const {
  const int last_row = row + (kLineLength - 1) * down;
  const int last_col = col + (kLineLength - 1) * right;
  if (last_row >= kRows || !has_column(last_col)) {
    return false;
  }
  for (int step = 0; step < kLineLength; ++step) {
    if (m_cells[row + step * down][col + step * right] != checker) {
      return false;
    }
  }
  return true;
}
