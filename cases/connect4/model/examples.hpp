#pragma once

// The reader for the entries of the case files.

#include <gradekit/table.hpp>

#include "model/inputs.hpp"

namespace connect4 {

/// Refuses illegal play, a search that takes too long, and scores that the oracle disagrees with.
Question read_example(const gradekit::Table& entry);

}  // namespace connect4
