// The course's part of the Connect Four assignment. Grading uses the instructor's copy of this
// file, so changes to it have no effect on a grade.
#pragma once

#include <array>

// One score for each column, from left to right.
using Scores = std::array<double, 7>;
