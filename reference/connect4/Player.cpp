#include "Player.hpp"

#include <algorithm>
#include <iomanip>
#include <iostream>
#include <random>
#include <sstream>
#include <vector>

#include "Input.hpp"
#include "Prospects.hpp"

namespace {

constexpr double kWin = 100;
constexpr double kUndecided = 50;
constexpr double kLoss = 0;
constexpr double kFullColumn = -1;

double best_of(const Scores& scores) {
  return *std::max_element(scores.begin(), scores.end());
}

int pick_at_random(const std::vector<int>& columns) {
  static std::mt19937 generator{std::random_device{}()};
  std::uniform_int_distribution<std::size_t> index(0, columns.size() - 1);
  return columns[index(generator)];
}

}  // namespace

Player::Player(char checker, int lookahead, int tiebreakType)
    : m_checker(checker), m_lookahead(lookahead), m_tiebreak(tiebreakType) {}

char Player::getChecker() const {
  return m_checker;
}

char Player::me() const {
  return m_checker;
}

char Player::opp() const {
  return m_checker == 'X' ? 'O' : 'X';
}

double Player::evaluate(const Board& board) const {
  if (board.winsFor(me())) {
    return kWin;
  }
  return board.winsFor(opp()) ? kLoss : kUndecided;
}

double Player::tournamentEvaluate(const Board& board) const {
  const int lead = prospects(board, me());
  if (lead == -kDecided) {
    return 0;
  }
  return kDecided + lead;
}

Scores Player::findScores(Board& board) const {
  return m_lookahead == kHuman ? plyHuman(board) : search(board, m_lookahead);
}

Scores Player::ply0(Board& board) const {
  return search(board, 0);
}

Scores Player::ply1(Board& board) const {
  return search(board, 1);
}

Scores Player::ply2(Board& board) const {
  return search(board, 2);
}

Scores Player::ply3(Board& board) const {
  return search(board, 3);
}

Scores Player::ply4(Board& board) const {
  return search(board, 4);
}

Scores Player::plyN(Board& board, int n) const {
  return search(board, n);
}

Scores Player::plyHuman(Board& board) const {
  const std::string prompt = std::string(1, me()) + "'s column (or -N for a hint at N ply): ";
  while (true) {
    const std::optional<int> answer = ask_number(prompt);
    if (answer && board.allowsMove(*answer)) {
      Scores scores = search(board, 0);
      scores[*answer] = kWin;
      return scores;
    }
    if (answer && *answer < 0) {
      // No game lasts longer than the board has cells.
      const int plies = -std::max(*answer, -Board::kRows * Board::kColumns);
      std::cout << '\n';
      printScores(search(board, plies));
    } else {
      std::cout << "That is not an open column.\n";
    }
  }
}

int Player::breaktie(const Scores& scores) const {
  const double best = best_of(scores);
  std::vector<int> tied;
  for (int col = 0; col < Board::kColumns; ++col) {
    if (scores[col] == best) {
      tied.push_back(col);
    }
  }
  switch (m_tiebreak) {
    case kLeftmost:
      return tied.front();
    case kRightmost:
      return tied.back();
    default:
      return pick_at_random(tied);
  }
}

void Player::printScores(const Scores& scores) {
  std::ostringstream line;  // so that std::cout keeps its own number format
  line << "Scores:" << std::fixed << std::setprecision(1);
  for (const double score : scores) {
    line << ' ' << score;
  }
  std::cout << line.str() << '\n';
}

Scores Player::search(Board& board, int plies) const {
  Scores scores{};
  for (int col = 0; col < Board::kColumns; ++col) {
    scores[col] = board.allowsMove(col) ? score_move(board, col, plies) : kFullColumn;
  }
  return scores;
}

double Player::score_move(Board& board, int col, int plies) const {
  if (plies == 0) {
    return kUndecided;
  }
  board.addMove(col, me());
  double score = 0;
  if (plies == 1 || board.isOver()) {
    score = evaluate(board);
  } else {
    // The opponent will choose its best reply, and whatever it gains, we lose.
    const Player opponent(opp(), plies - 1, m_tiebreak);
    score = kWin - best_of(opponent.search(board, plies - 1));
  }
  board.removeMove(col);
  return score;
}
