#pragma once

#include "Board.hpp"
#include "course/connect4.hpp"

// One side of a game: a human at the keyboard, or a computer that looks some moves ahead.
// Every method that scores a board leaves it as it was.
class Player {
public:
  static constexpr int kHuman = -1;
  enum Tiebreak { kLeftmost = 0, kRightmost = 1, kRandom = 2 };

  Player(char checker, int lookahead, int tiebreakType);

  char getChecker() const;
  char me() const;
  char opp() const;

  // 100 if this player has won, 0 if it has lost, otherwise 50.
  double evaluate(const Board& board) const;

  // 0 if this player has lost, otherwise a positive number: the higher, the better.
  double tournamentEvaluate(const Board& board) const;

  // The scores at this player's own lookahead.
  Scores findScores(Board& board) const;

  // Each column's score after looking so many moves ahead. A full column scores -1.
  Scores ply0(Board& board) const;
  Scores ply1(Board& board) const;
  Scores ply2(Board& board) const;
  Scores ply3(Board& board) const;
  Scores ply4(Board& board) const;
  Scores plyN(Board& board, int n) const;

  // Asks for a column and scores it highest. Throws EndOfInput if no legal one is ever given.
  Scores plyHuman(Board& board) const;

  // One of the columns with the highest score.
  int breaktie(const Scores& scores) const;

  static void printScores(const Scores& scores);

private:
  Scores search(Board& board, int plies) const;
  double score_move(Board& board, int col, int plies) const;

  char m_checker;
  int m_lookahead;
  int m_tiebreak;
};
