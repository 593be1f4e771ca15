#pragma once

#include <cstddef>

#include "Player.hpp"

/// Picks rows, and is paid the entry.
class MaxPlayer : public Player {
public:
  explicit MaxPlayer(const Matrix& game);

private:
  int gain(std::size_t move, std::size_t reply) const override;
};
