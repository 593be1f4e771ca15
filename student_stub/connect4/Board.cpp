#include "Board.hpp"

// TODO: replace each body. They are here only so that the program builds.

Board::Board() {}

char Board::at(int /*row*/, int /*col*/) const {
  return '?';
}

bool Board::allowsMove(int /*col*/) const {
  return false;
}

void Board::addMove(int /*col*/, char /*checker*/) {}

void Board::removeMove(int /*col*/) {}

void Board::clear() {}

bool Board::isFull() const {
  return false;
}

bool Board::winsFor(char /*checker*/) const {
  return false;
}

bool Board::isOver() const {
  return false;
}

std::string Board::toString() const {
  return "";
}
