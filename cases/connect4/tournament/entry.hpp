#pragma once

// A submission's part in the tournament.

#include "tournament/referee.hpp"

namespace connect4 {

bool has_entry();

/// The Evaluation of the submission that calls now reach.
std::vector<double> entry_evaluation(const Moves& moves, const std::vector<Moves>& lines);

/// Plays the student's entry against another, each opening with both colours, and says how it went:
/// "won 5, drew 1 and lost 2". A forfeit fails the check.
std::string practise_against(const Evaluation& opponent, int openings);

}  // namespace connect4
