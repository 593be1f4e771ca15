#pragma once

// Games to play through the student's program, and what it must print during them.

#include <gradekit/picture.hpp>
#include <string>
#include <vector>

#include "model/inputs.hpp"

namespace connect4 {

constexpr int human = -1;
enum Tiebreak { leftmost = 0, rightmost = 1, at_random = 2 };

/// The program's two answers for one player.
struct PlayerSettings {
  int lookahead = human;
  int tiebreak = leftmost;
};

struct Game {
  PlayerSettings x;
  PlayerSettings o;
  Moves moves;  ///< To the end of the game
  /// Scores that must be printed: a computer's own, or a hint that a human asks for.
  std::vector<Question> scored;

  const PlayerSettings& mover(std::size_t played) const { return played % 2 == 0 ? x : o; }
};

std::string describe(const Game& game);
gradekit::Picture draw(const Game& game);

/// What a computer must play against another, or against a human who takes a win, or else the
/// middle open column. Neither may break ties at random.
Game computer_game(const PlayerSettings& x, const PlayerSettings& o);

/// Two humans reach the position, ask for its hint, and finish quickly.
Game game_with_hint(const Question& question);

/// One answer a line for these games in a row, with the "y" between them and "n" at the end.
std::string input_for(const std::vector<Game>& games);

}  // namespace connect4
