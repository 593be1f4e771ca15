#pragma once

// Readers for the entries of the case files. Each refuses a game outside the assignment's range,
// and an answer that the oracle disagrees with.

#include <gradekit/table.hpp>

#include "model/verdicts.hpp"

namespace zerosum {

struct KnownGame {
  Match match;
  ConvergenceGoal goal;
};

inline std::string describe(const KnownGame& known) {
  return describe(known.match);
}

inline gradekit::Picture draw(const KnownGame& known) {
  return draw(known.match);
}

/// A [[step]].
Moves read_step(const gradekit::Table& entry);
/// A [[game]].
KnownGame read_known_game(const gradekit::Table& entry);

}  // namespace zerosum
