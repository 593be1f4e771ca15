#pragma once

#include <string>
#include <vector>

#include "grading/course/tournament/standings.hpp"

namespace gradekit {

/// Where names are hidden, so is all else that a student wrote or earned.
enum class Names { shown, hidden };

/// The table, the cross-table and every game, in one file.
std::string tournament_page(const Lineup& lineup, const std::vector<PlayedMatch>& matches,
                            const std::vector<Place>& places, Names names);

}  // namespace gradekit
