#pragma once

#include <string>

#include "course/mahjong.hpp"

/// Claims whatever it can, and discards the tile that its hand needs least.
class ComputerOpponent final : public Player {
public:
  ComputerOpponent(std::string name, int score, int playerId);

  int getDiscard(bool playerFishing, Moves& currentMove) override;
  int getPlayerSelection(Tile lastDiscard, int next) override;
  int determineCanRob(Tile selectedTile) override;

private:
  /// How many copies of the tile are concealed.
  int held(Tile tile) const;
  /// Whether the tiles at these two distances from `discard` are concealed and make a chow with it.
  bool can_chow(Tile discard, int first_offset, int second_offset) const;
};
