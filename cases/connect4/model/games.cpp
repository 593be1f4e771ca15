#include "model/games.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <gradekit/dice.hpp>

#include "model/grid.hpp"

namespace connect4 {
namespace {

std::string describe(const PlayerSettings& settings) {
  constexpr std::array tiebreaks = {"leftmost", "rightmost", "random"};
  return settings.lookahead == human
             ? "a human"
             : fmt::format("lookahead {}, {}", settings.lookahead, tiebreaks.at(settings.tiebreak));
}

Moves play_out(Position position, gradekit::Dice& dice) {
  Moves moves;
  while (!position.is_over()) {
    const int col = dice.below(column_count);
    const Bits wins = position.winning_moves();
    if (position.allows(col) && (wins == 0 || (wins & column_bits(col)) != 0)) {
      position = position.with_move(col);
      moves += static_cast<char>('0' + col);
    }
  }
  return moves;
}

}  // namespace

std::string describe(const Game& game) {
  return fmt::format("X: {}. O: {}.\nThe game should go {}", describe(game.x), describe(game.o),
                     with_dashes(game.moves));
}

gradekit::Picture draw(const Game& game) {
  gradekit::Picture picture = draw(Grid::after(game.moves));
  picture.caption = "How the game should end";
  return picture;
}

Game computer_game(const PlayerSettings& x, const PlayerSettings& o) {
  Game game{x, o, "", {}};
  while (!Position::after(game.moves).is_over()) {
    const PlayerSettings& mover = game.mover(game.moves.size());
    const bool is_human = mover.lookahead == human;
    const Question question{game.moves, is_human ? 1 : mover.lookahead};
    const std::vector<int> best = best_columns(true_scores(question));
    const int col = is_human                      ? best[best.size() / 2]
                    : mover.tiebreak == rightmost ? best.back()
                                                  : best.front();
    if (!is_human) {
      game.scored.push_back(question);
    }
    game.moves += static_cast<char>('0' + col);
  }
  return game;
}

Game game_with_hint(const Question& question) {
  gradekit::Dice dice(1);
  Moves ending = play_out(question.position(), dice);
  for (int attempt = 0; attempt < 100; ++attempt) {
    const Moves another = play_out(question.position(), dice);
    ending = another.size() < ending.size() ? another : ending;
  }
  return {{}, {}, question.moves + ending, {question}};
}

std::string input_for(const std::vector<Game>& games) {
  std::string input;
  for (const Game& game : games) {
    input += fmt::format("{}{}\n{}\n{}\n{}\n", input.empty() ? "" : "y\n", game.x.lookahead,
                         game.x.tiebreak, game.o.lookahead, game.o.tiebreak);
    for (std::size_t played = 0; played < game.moves.size(); ++played) {
      if (game.mover(played).lookahead != human) {
        continue;
      }
      for (const Question& hint : game.scored) {
        input += hint.moves.size() == played ? fmt::format("-{}\n", hint.plies) : "";
      }
      input += {game.moves[played], '\n'};
    }
  }
  return input + "n\n";
}

}  // namespace connect4
