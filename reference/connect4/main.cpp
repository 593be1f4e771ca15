// Connect Four at the terminal, between any mix of humans and computers.
#include <iostream>
#include <limits>
#include <string>

#include "Board.hpp"
#include "Input.hpp"
#include "Player.hpp"

namespace {

int ask_between(const std::string& prompt, int lowest, int highest) {
  while (true) {
    const std::optional<int> answer = ask_number(prompt);
    if (answer && *answer >= lowest && *answer <= highest) {
      return *answer;
    }
    std::cout << "That is not one of the choices.\n";
  }
}

Player ask_for_player(char checker) {
  const std::string name(1, checker);
  const int lookahead =
      ask_between(name + "'s lookahead (0 or more, or -1 for a human): ", Player::kHuman,
                  std::numeric_limits<int>::max());
  const int tiebreak =
      ask_between(name + "'s tie-break (0 leftmost, 1 rightmost, 2 random): ", Player::kLeftmost,
                  Player::kRandom);
  return Player(checker, lookahead, tiebreak);
}

bool wants_another_game() {
  while (true) {
    const std::string answer = ask("Play again? (y/n) ");
    if (answer == "y" || answer == "n") {
      return answer == "y";
    }
  }
}

void take_turn(Board& board, const Player& player) {
  std::cout << '\n' << board.toString();
  const Scores scores = player.findScores(board);
  Player::printScores(scores);
  const int col = player.breaktie(scores);
  board.addMove(col, player.getChecker());
  std::cout << player.getChecker() << " plays column " << col << ".\n";
}

void announce_result(const Board& board) {
  std::cout << '\n' << board.toString();
  if (board.winsFor('X')) {
    std::cout << "X wins!\n";
  } else if (board.winsFor('O')) {
    std::cout << "O wins!\n";
  } else {
    std::cout << "The game is a draw.\n";
  }
}

void play_game() {
  const Player x = ask_for_player('X');
  const Player o = ask_for_player('O');
  Board board;
  for (int turn = 0; !board.isOver(); ++turn) {
    take_turn(board, turn % 2 == 0 ? x : o);
  }
  announce_result(board);
}

}  // namespace

int main() {
  std::cout << "Welcome to Connect Four!\n";
  try {
    do {
      play_game();
    } while (wants_another_game());
  } catch (const EndOfInput&) {
    std::cout << '\n';
  }
  std::cout << "Goodbye.\n";
  return 0;
}
