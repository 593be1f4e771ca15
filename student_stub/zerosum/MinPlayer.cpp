#include "MinPlayer.hpp"

MinPlayer::MinPlayer(const Matrix& /*game*/) {
  // TODO
}

void MinPlayer::chooseMove(const std::vector<int>& /*opponentStrategy*/) {
  // TODO
}

std::vector<int> MinPlayer::getStrategy() const {
  return {};  // TODO
}

std::vector<double> MinPlayer::getPercentages() const {
  return {};  // TODO
}
