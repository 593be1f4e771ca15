#pragma once

#include "course/zerosum.hpp"

/// What MaxPlayer and MinPlayer have in common.
class Player {
  // TODO
};
