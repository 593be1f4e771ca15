#pragma once

#include "Board.hpp"
#include "course/connect4.hpp"

// One side of a game. README.md says what each method must do.
class Player {
public:
  Player(char checker, int lookahead, int tiebreakType);

  char getChecker() const;
  char me() const;
  char opp() const;
  double evaluate(const Board& board) const;

  Scores findScores(Board& board);
  Scores ply0(Board& board);
  Scores ply1(Board& board);
  Scores ply2(Board& board);
  Scores ply3(Board& board);
  Scores ply4(Board& board);
  Scores plyHuman(Board& board);

  int breaktie(const Scores& scores);
  static void printScores(const Scores& scores);

  // Extra credit. Declare and define these if you attempt them.
  // Scores plyN(Board& board, int n);
  // double tournamentEvaluate(const Board& board) const;

private:
  // TODO: keep the checker, the lookahead and the tie-break here.
};
