#pragma once

#include <vector>

/// game[row][col] is what the column player pays the row player.
using Matrix = std::vector<std::vector<int>>;
