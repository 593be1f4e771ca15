#include "Player.hpp"

// TODO: replace each body. They are here only so that the program builds.

Player::Player(char /*checker*/, int /*lookahead*/, int /*tiebreakType*/) {}

char Player::getChecker() const {
  return '?';
}

char Player::me() const {
  return '?';
}

char Player::opp() const {
  return '?';
}

double Player::evaluate(const Board& /*board*/) const {
  return 0;
}

Scores Player::findScores(Board& /*board*/) {
  return {};
}

Scores Player::ply0(Board& /*board*/) {
  return {};
}

Scores Player::ply1(Board& /*board*/) {
  return {};
}

Scores Player::ply2(Board& /*board*/) {
  return {};
}

Scores Player::ply3(Board& /*board*/) {
  return {};
}

Scores Player::ply4(Board& /*board*/) {
  return {};
}

Scores Player::plyHuman(Board& /*board*/) {
  return {};
}

int Player::breaktie(const Scores& /*scores*/) {
  return -1;
}

void Player::printScores(const Scores& /*scores*/) {}
