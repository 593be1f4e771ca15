#pragma once

// What both public and hidden checks ask of the student's opponent.

#include "interface.hpp"
#include "model/generators.hpp"
#include "model/verdicts.hpp"

namespace mahjong {

Decision ask(const student::ComputerOpponent& opponent, const Turn& turn);

// Each asks a new opponent one question.
void expect_valid_move(const Turn& turn);
void expect_best_discard(const Turn& turn);
void expect_highest_selection(const Offer& offer);
void expect_rob(const Robbery& robbery);

// The entries of the case files.
void expect_discard_examples();
void expect_selection_examples();
void expect_rob_examples();

enum class Strictness { legal_moves, best_moves };

/// Plays the deal at the course's table, with four of the student's opponents, and judges every
/// move. The table runs in the judge, so an opponent sees no tiles but its own.
void expect_whole_hand(const Deal& deal, Strictness strictness);
/// The case files' deals, and then `trials` shuffled walls.
void expect_whole_hands(Strictness strictness, int trials);

}  // namespace mahjong
