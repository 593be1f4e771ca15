#pragma once

// A submission's part in the tournament.

#include "tournament/referee.hpp"

namespace connect4 {

/// Each ply more takes seven times as long, and leaves less to the evaluation.
constexpr int search_plies = 2;

bool has_entry();

/// The Evaluation of the submission that calls now reach.
std::vector<double> entry_evaluation(const Moves& moves, const std::vector<Moves>& lines);

}  // namespace connect4
