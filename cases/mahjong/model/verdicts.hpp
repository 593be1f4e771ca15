#pragma once

// Judges one answer. Each `expect_` ends the trial, with the reason, unless the answer passes.

#include <gradekit/picture.hpp>

#include "model/inputs.hpp"

namespace mahjong {

/// What getDiscard gave.
struct Decision {
  int code = 0;
  Tile tile = course::no_tile;
};

/// The tile is held, it makes a kong if one can be made, and the code fits it.
void expect_valid(const Turn& turn, const Decision& decision);
/// The tile is one that the discard rules allow. The code is not looked at.
void expect_best(const Turn& turn, const Decision& decision);

void expect_legal(const Offer& offer, int selection);
void expect_highest(const Offer& offer, int selection);

void expect_legal(const Robbery& robbery, int code);
void expect_robs_to_win(const Robbery& robbery, int code);

gradekit::Picture draw(const Turn& turn);
gradekit::Picture draw(const Offer& offer);
gradekit::Picture draw(const Robbery& robbery);

}  // namespace mahjong
