#pragma once

#include <vector>

#include "Player.hpp"

/// Picks columns, and pays the entry.
/// TODO: derive this class from Player, and move there whatever the two players share.
class MinPlayer {
public:
  explicit MinPlayer(const Matrix& game);

  void chooseMove(const std::vector<int>& opponentStrategy);
  std::vector<int> getStrategy() const;
  std::vector<double> getPercentages() const;
};
