#include "ComputerOpponent.hpp"

#include <utility>

// TODO: pass the score and the id on to Player too.
ComputerOpponent::ComputerOpponent(std::string name, int /*score*/, int /*playerId*/)
    : Player(std::move(name), 0, 0) {}

int ComputerOpponent::getDiscard(bool /*playerFishing*/, Moves& /*currentMove*/) {
  // TODO: make a kong if you can; otherwise choose a discard by the three rules.
  return -1;
}

int ComputerOpponent::getPlayerSelection(Tile /*lastDiscard*/, int /*next*/) {
  // TODO: return the highest legal move.
  return -1;
}

int ComputerOpponent::determineCanRob(Tile /*selectedTile*/) {
  // TODO: rob whenever the tile wins.
  return -1;
}
