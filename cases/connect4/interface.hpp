#pragma once

#include <ctime>
#include <gradekit/interface.hpp>
#include <string>
#include <vector>

#include "course/connect4.hpp"

// Long runs of calls are made beside the student's code, which saves a round trip for each.
#ifdef GRADEKIT_ADAPTER
namespace gradekit_drivers {

/// What the board says of every line of play up to `plies` long, depth first. Each move adds a
/// character: '-' if it is not allowed, or else '0' plus 1 if the mover has won, 2 if the other
/// side has, and 4 if the game is over.
template <class AnyBoard>
auto explore(AnyBoard& board, char mover, char other, int plies)
    -> decltype(board.allowsMove(plies), board.addMove(plies, mover), board.removeMove(plies),
                board.winsFor(mover), board.isOver(), std::string()) {
  std::string answers;
  for (int col = 0; col < 7; ++col) {
    if (!board.allowsMove(col)) {
      answers += '-';
      continue;
    }
    board.addMove(col, mover);
    const bool over = board.isOver();
    answers += static_cast<char>('0' + (board.winsFor(mover) ? 1 : 0) +
                                 (board.winsFor(other) ? 2 : 0) + (over ? 4 : 0));
    if (!over && plies > 1) {
      answers += gradekit_drivers::explore(board, other, mover, plies - 1);
    }
    board.removeMove(col);
  }
  return answers;
}

/// tournamentEvaluate of the board after each line of play. A line is columns, as digits.
template <class AnyPlayer, class AnyBoard>
auto evaluate_lines(AnyPlayer& player, AnyBoard& board, char mover, char other,
                    const std::vector<std::string>& lines)
    -> decltype(static_cast<double>(player.tournamentEvaluate(board)), AnyBoard(board),
                board.addMove(0, mover), std::vector<double>()) {
  std::vector<double> values;
  for (const std::string& line : lines) {
    AnyBoard leaf(board);
    for (std::size_t i = 0; i < line.size(); ++i) {
      leaf.addMove(line[i] - '0', i % 2 == 0 ? mover : other);
    }
    values.push_back(static_cast<double>(player.tournamentEvaluate(leaf)));
  }
  return values;
}

/// Since the process started.
inline double cpu_seconds() {
  return static_cast<double>(std::clock()) / CLOCKS_PER_SEC;
}

}  // namespace gradekit_drivers
#endif

GRADEKIT_CLASS(Board)
GRADEKIT_CONSTRUCTOR(Board)
GRADEKIT_COPYABLE(Board)
GRADEKIT_METHOD(at, char(int row, int col))
GRADEKIT_METHOD(allowsMove, bool(int col))
GRADEKIT_METHOD(addMove, void(int col, char checker))
GRADEKIT_METHOD(removeMove, void(int col))
GRADEKIT_METHOD(clear, void())
GRADEKIT_METHOD(isFull, bool())
GRADEKIT_METHOD(winsFor, bool(char checker))
GRADEKIT_METHOD(isOver, bool())
GRADEKIT_METHOD(toString, std::string())
GRADEKIT_END

GRADEKIT_CLASS(Player)
GRADEKIT_CONSTRUCTOR(Player, char checker, int lookahead, int tiebreakType)
GRADEKIT_METHOD(getChecker, char())
GRADEKIT_METHOD(me, char())
GRADEKIT_METHOD(opp, char())
GRADEKIT_METHOD(evaluate, double(const Board& board))
GRADEKIT_METHOD(findScores, Scores(Board& board))
GRADEKIT_METHOD(ply0, Scores(Board& board))
GRADEKIT_METHOD(ply1, Scores(Board& board))
GRADEKIT_METHOD(ply2, Scores(Board& board))
GRADEKIT_METHOD(ply3, Scores(Board& board))
GRADEKIT_METHOD(ply4, Scores(Board& board))
GRADEKIT_METHOD(plyHuman, Scores(Board& board))
GRADEKIT_METHOD(breaktie, int(const Scores& scores))
GRADEKIT_STATIC(printScores, void(const Scores& scores))
GRADEKIT_METHOD(plyN, Scores(Board& board, int n))
GRADEKIT_METHOD(tournamentEvaluate, double(const Board& board))
GRADEKIT_END

GRADEKIT_FUNCTION_AS(explore, gradekit_drivers::explore,
                     std::string(Board& board, char mover, char other, int plies))
GRADEKIT_FUNCTION_AS(tournamentEvaluate, gradekit_drivers::evaluate_lines,
                     std::vector<double>(Player& player, Board& board, char mover, char other,
                                         const std::vector<std::string>& lines))
GRADEKIT_FUNCTION_AS(cpu_seconds, gradekit_drivers::cpu_seconds, double())
