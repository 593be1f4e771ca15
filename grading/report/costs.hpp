#pragma once

// What checks of cost have measured, set beside other students'.

#include "grading/report/html.hpp"
#include "grading/report/pages.hpp"
#include "grading/result/json_text.hpp"

namespace gradekit {

/// For the class page: each such check's spread and ranking. Empty if nothing was measured.
Html cost_sections(const ClassSummary& summary);

/// Gradescope's `leaderboard`. Every student sees it, so it has no hidden check.
Json leaderboard_entries(const Result& result);

}  // namespace gradekit
