#pragma once

#include "examples.hpp"

namespace mahjong {

enum class Standard { legal, best };

/// Plays the deal at the course's table, with four of the student's opponents, and holds every
/// move to the standard. The table runs in the judge, so an opponent sees no tiles but its own.
void expect_whole_hand(const Deal& deal, Standard standard);

}  // namespace mahjong
