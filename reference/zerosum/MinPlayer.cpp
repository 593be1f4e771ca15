#include "MinPlayer.hpp"

MinPlayer::MinPlayer(const Matrix& game) : Player(game, game.front().size()) {}

int MinPlayer::gain(std::size_t move, std::size_t reply) const {
  return -game()[reply][move];
}
