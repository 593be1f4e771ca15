#pragma once

// Judges what the student's program printed during games.

#include <gradekit/trial.hpp>
#include <optional>

#include "model/games.hpp"

namespace connect4 {

/// The first thing that is wrong with the output of those games. Anything more may be printed.
std::optional<gradekit::Mismatch> find_fault(const std::vector<Game>& games,
                                             const std::string& output);

/// The moves that the boards in the output show, as far as they make one game.
Moves moves_shown(const std::string& output);

}  // namespace connect4
