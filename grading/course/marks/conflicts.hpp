#pragma once

#include <string>
#include <vector>

#include "grading/course/marks/history.hpp"

namespace gradekit {

/// The last entry of each side of the check's conflicts, by its place. Empty if there is none.
std::vector<std::size_t> sides_in_conflict(const History& history, const std::string& check);

}  // namespace gradekit
