#pragma once

#include <cstddef>
#include <vector>

#include "course/zerosum.hpp"

/// One side of a zero-sum game, learning by fictitious play: each move is a best answer to all
/// that the opponent has played so far. A derived class only says what a pair of moves is worth.
class Player {
public:
  virtual ~Player() = default;

  /// Plays a best move against these counts, one for each of the opponent's moves.
  void chooseMove(const std::vector<int>& opponentStrategy);
  /// How often each move has been chosen.
  std::vector<int> getStrategy() const;
  /// The same as percentages. At least one move must have been made.
  std::vector<double> getPercentages() const;

protected:
  /// `game` must outlive the player.
  Player(const Matrix& game, std::size_t move_count);

  const Matrix& game() const { return m_game; }

private:
  /// What this player wins when it plays `move` and the opponent plays `reply`.
  virtual int gain(std::size_t move, std::size_t reply) const = 0;

  int total_gain(std::size_t move, const std::vector<int>& replies) const;

  const Matrix& m_game;
  std::vector<int> m_counts;
};
