#pragma once

#include <cstddef>

#include "Player.hpp"

/// Picks columns, and pays the entry.
class MinPlayer : public Player {
public:
  explicit MinPlayer(const Matrix& game);

private:
  int gain(std::size_t move, std::size_t reply) const override;
};
