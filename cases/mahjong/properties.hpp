#pragma once

// What the checks are made of. Each asks a fresh opponent `trials` questions, one at a time.

#include "generators.hpp"
#include "whole_hand.hpp"

namespace mahjong {

void expect_valid_moves(const Generator<Turn>& turns, int trials);
void expect_best_discards(const Generator<Turn>& turns, int trials);
/// Asks one opponent several times, with a new hand each time.
void expect_best_discards_in_a_row(const Generator<Turn>& turns, int trials);
void expect_highest_selections(const Generator<Offer>& offers, int trials);
void expect_robbing(const Generator<Robbery>& robberies, int trials);
/// The case files' deals, and then `trials` shuffled walls.
void expect_whole_hands(Standard standard, int trials);
void expect_constructor_passes_arguments();

// The entries of the case files.
void expect_discard_examples();
void expect_selection_examples();
void expect_rob_examples();

}  // namespace mahjong
