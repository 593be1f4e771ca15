#include "oracle/position.hpp"

#include <fmt/core.h>

#include <stdexcept>

namespace connect4 {

Position Position::after(const Moves& moves) {
  Position position;
  for (const char move : moves) {
    position = position.with_move(move - '0');
  }
  return position;
}

Moves parse_moves(std::string_view text) {
  Moves moves;
  Position position;
  const auto refuse = [&moves](const std::string& cause) {
    throw std::invalid_argument(fmt::format("move {} {}", moves.size() + 1, cause));
  };
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text[i] == '-' && i > 0 && i + 1 < text.size()) {
      ++i;
    }
    const char move = text[i];
    if (move < '0' || move >= '0' + column_count) {
      const std::string shown = move >= ' ' && move <= '~'
                                    ? fmt::format("'{}'", move)
                                    : fmt::format("byte {:#04x}", static_cast<unsigned char>(move));
      refuse(fmt::format("is {}, but the columns are 0 to 6", shown));
    }
    if (!position.allows(move - '0')) {
      refuse(fmt::format("is in column {}, which is full", move));
    }
    const char checker = position.to_move();
    position = position.with_move(move - '0');
    if (position.is_over()) {
      refuse(position.is_won() ? fmt::format("ends the game: {} wins", checker)
                               : "ends the game: the board is full");
    }
    moves += move;
  }
  return moves;
}

std::string with_dashes(const Moves& moves) {
  std::string text;
  for (const char move : moves) {
    if (!text.empty()) {
      text += '-';
    }
    text += move;
  }
  return text;
}

}  // namespace connect4
