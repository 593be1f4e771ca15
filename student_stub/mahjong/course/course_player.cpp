#include "mahjong.hpp"

#include <utility>

#include "course_tiles.hpp"

Player::Player(std::string name, int score, int playerId)
    : m_state{std::move(name), score, playerId, {}} {}

Player::~Player() = default;

int Player::getDiscard(bool /*playerFishing*/, Moves& /*currentMove*/) {
  return -1;
}

int Player::getPlayerSelection(Tile /*lastDiscard*/, int next) {
  return next != 0 ? PICKUP : NO_MOVE;
}

int Player::determineCanRob(Tile /*selectedTile*/) {
  return WONT_ROB;
}

const std::vector<Tile>& Player::concealedHand() const {
  return m_state.hand.concealed;
}

const std::vector<Meld>& Player::exposedMelds() const {
  return m_state.hand.exposed;
}

bool Player::checkMahjong(Tile extra) const {
  return course::wins_with(m_state.hand, extra);
}

bool Player::checkFishing() const {
  for (int kind = 0; kind < course::kind_count; ++kind) {
    const Tile tile = course::tile_of(kind);
    if (checkMahjong(tile) && course::count_all(m_state.hand, tile) < course::copies_of_a_kind) {
      return true;
    }
  }
  return false;
}

bool Player::checkKong(Tile discard) const {
  return course::count_concealed(m_state.hand, discard) >= 3;
}

std::optional<Tile> Player::findKong() const {
  for (const Tile tile : concealedHand()) {
    if (course::count_concealed(m_state.hand, tile) == 4) {
      return tile;
    }
  }
  return std::nullopt;
}

std::optional<Tile> Player::findPung2Kong() const {
  for (const Tile tile : concealedHand()) {
    if (course::has_exposed_pung(m_state.hand, tile)) {
      return tile;
    }
  }
  return std::nullopt;
}

const std::string& Player::getName() const {
  return m_state.name;
}

int Player::getId() const {
  return m_state.id;
}

int Player::getScore() const {
  return m_state.score;
}

namespace course {

Hand& Dealer::hand(Player& player) {
  return player.m_state.hand;
}

void Dealer::give(Player& player, const Hand& hand) {
  player.m_state.hand = hand;
}

void Dealer::pay(Player& player, int points) {
  player.m_state.score += points;
}

}  // namespace course
