// Games to play through the student's program, and what it must print during them.
#pragma once

#include <gradekit/picture.hpp>
#include <gradekit/trial.hpp>
#include <optional>
#include <string>
#include <vector>

#include "model/questions.hpp"

namespace connect4 {

constexpr int kHuman = -1;
enum Tiebreak { kLeftmost = 0, kRightmost = 1, kRandom = 2 };

// The program's two answers for one player.
struct Settings {
  int lookahead = kHuman;
  int tiebreak = kLeftmost;
};

struct Game {
  Settings x;
  Settings o;
  Moves moves;  // to the end of the game
  // Scores that must be printed: a computer's own, or a hint that a human asks for.
  std::vector<Question> scored;
};

std::string describe(const Game& game);
gradekit::Picture draw(const Game& game);

// What two computers must play. Neither may break ties at random.
Game computer_game(const Settings& x, const Settings& o);

// Two humans reach the position, ask for its hint, and finish quickly.
Game game_with_hint(const Question& question);

// One answer a line for these games in a row, with the "y" between them and "n" at the end.
std::string input_for(const std::vector<Game>& games);

// The first thing that is wrong with the output of those games. Anything more may be printed.
std::optional<gradekit::Mismatch> find_fault(const std::vector<Game>& games,
                                             const std::string& output);

// The moves that the boards in the output show, as far as they make one game.
Moves moves_shown(const std::string& output);

}  // namespace connect4
