#include "MaxPlayer.hpp"

MaxPlayer::MaxPlayer(const Matrix& game) : Player(game, game.size()) {}

int MaxPlayer::gain(std::size_t move, std::size_t reply) const {
  return game()[move][reply];
}
