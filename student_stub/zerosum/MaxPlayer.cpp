#include "MaxPlayer.hpp"

MaxPlayer::MaxPlayer(const Matrix& /*game*/) {
  // TODO
}

void MaxPlayer::chooseMove(const std::vector<int>& /*opponentStrategy*/) {
  // TODO
}

std::vector<int> MaxPlayer::getStrategy() const {
  return {};  // TODO
}

std::vector<double> MaxPlayer::getPercentages() const {
  return {};  // TODO
}
