#include "model/inputs.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstddef>
#include <gradekit/show.hpp>

namespace zerosum {
namespace {

/// Beyond this many moves a side, a game is shrunk by its shape alone, and is not drawn.
constexpr int small_game = 10;

bool is_small(const Matrix& game) {
  return std::max(move_count(game, Side::max), move_count(game, Side::min)) <= small_game;
}

template <class T>
void erase_run(std::vector<T>& items, int first, int length) {
  items.erase(items.begin() + first, items.begin() + first + length);
}

/// Less `length` of the moves of `side`, from `first` on.
Moves without_moves(Moves moves, Side side, int first, int length) {
  if (side == Side::max) {
    erase_run(moves.game, first, length);
  } else {
    for (std::vector<int>& row : moves.game) {
      erase_run(row, first, length);
    }
  }
  if (side != moves.side) {
    for (Counts& counts : moves.opponent) {
      erase_run(counts, first, length);
    }
  }
  return moves;
}

void add_smaller_shapes(const Moves& moves, std::vector<Moves>& smaller) {
  for (const Side side : {Side::max, Side::min}) {
    const int count = move_count(moves.game, side);
    const int length = count > small_game ? count / 4 : 1;
    for (int first = 0; count > 1 && first + length <= count; first += length) {
      smaller.push_back(without_moves(moves, side, first, length));
    }
  }
}

std::vector<int> nearer_zero(int number) {
  if (number / 2 == 0) {
    return number == 0 ? std::vector<int>() : std::vector<int>{0};
  }
  return {0, number > 0 ? 1 : -1, number / 2};
}

void add_smaller_numbers(const Moves& moves, std::vector<Moves>& smaller) {
  for (std::size_t row = 0; row < moves.game.size(); ++row) {
    for (std::size_t column = 0; column < moves.game[row].size(); ++column) {
      for (const int entry : nearer_zero(moves.game[row][column])) {
        smaller.push_back(moves);
        smaller.back().game[row][column] = entry;
      }
    }
  }
  for (std::size_t move = 0; !moves.opponent.empty() && move < moves.opponent[0].size(); ++move) {
    for (const int most : nearer_zero(moves.opponent.back()[move])) {
      smaller.push_back(moves);
      for (Counts& counts : smaller.back().opponent) {
        counts[move] = std::min(counts[move], most);
      }
    }
  }
}

}  // namespace

std::vector<Moves> simpler(const Moves& moves) {
  std::vector<Moves> smaller;
  const int steps = static_cast<int>(moves.opponent.size());
  for (int step = 0; steps > 1 && step < steps; ++step) {
    smaller.push_back(moves);
    erase_run(smaller.back().opponent, step, 1);
  }
  add_smaller_shapes(moves, smaller);
  if (is_small(moves.game)) {
    add_smaller_numbers(moves, smaller);
  }
  return smaller;
}

std::vector<Match> simpler(const Match& match) {
  std::vector<Match> smaller;
  for (const Moves& moves : simpler(Moves{Side::max, match.game, {}})) {
    smaller.push_back({moves.game, match.rounds, ""});
  }
  return smaller;
}

std::string class_name(Side side) {
  return side == Side::max ? "MaxPlayer" : "MinPlayer";
}

std::string move_name(Side side, int move) {
  return fmt::format("{} {}", side == Side::max ? "row" : "column", move);
}

std::string show_game(const Matrix& game) {
  std::string text = "column ";
  for (int column = 0; column < move_count(game, Side::min); ++column) {
    text += fmt::format("{:>5}", column);
  }
  for (std::size_t row = 0; row < game.size(); ++row) {
    text += fmt::format("\nrow {:<2}|", row);
    for (const int entry : game[row]) {
      text += fmt::format("{:>5}", entry);
    }
  }
  return text;
}

gradekit::Picture draw_choice(const Matrix& game, Side side, int red,
                              const std::vector<int>& green) {
  using gradekit::Colour;
  if (!is_small(game)) {
    return {};
  }
  std::vector<std::vector<gradekit::Cell>> cells(game.size());
  for (int row = 0; row < move_count(game, Side::max); ++row) {
    for (int column = 0; column < move_count(game, Side::min); ++column) {
      const int move = side == Side::max ? row : column;
      const Colour plain = std::ranges::count(green, move) > 0 ? Colour::green : Colour::paper;
      cells[row].push_back({std::to_string(game[row][column]), move == red ? Colour::red : plain});
    }
  }
  return gradekit::grid_picture(
      green.empty() ? "The game"
                    : fmt::format("You played {} (red); the best are green", move_name(side, red)),
      cells);
}

std::string describe(const Moves& moves) {
  std::string text =
      fmt::format("A new {} for the game\n{}", class_name(moves.side), show_game(moves.game));
  for (const Counts& counts : moves.opponent) {
    text += fmt::format("\nchooseMove({})", gradekit::show(counts));
  }
  return text;
}

std::string describe(const Match& match) {
  return (match.name.empty() ? "" : match.name + "\n") + show_game(match.game);
}

gradekit::Picture draw(const Match& match) {
  return draw_choice(match.game, Side::max, -1, {});
}

}  // namespace zerosum
