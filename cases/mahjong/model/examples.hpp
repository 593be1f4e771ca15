#pragma once

// Readers for the entries of the case files. Each refuses a hand that cannot come up in play, and
// an answer that the oracle disagrees with.

#include <gradekit/table.hpp>

#include "model/inputs.hpp"

namespace mahjong {

Turn read_turn(const gradekit::Table& entry);
Offer read_offer(const gradekit::Table& entry);
Robbery read_robbery(const gradekit::Table& entry);
Deal read_deal(const gradekit::Table& entry);

}  // namespace mahjong
