#pragma once

// Finds boards, scores and results in what a student's code printed. The wording around them is
// free, and since input is not echoed, any of them may follow a prompt on its line.

#include <gradekit/lines.hpp>
#include <string>
#include <string_view>
#include <vector>

#include "model/grid.hpp"
#include "oracle/solver.hpp"

namespace connect4 {

using gradekit::visible_lines;

struct PrintedBoard {
  Grid grid;
  std::size_t line = 0;  ///< Of its top row
};

std::vector<PrintedBoard> boards_in(const std::vector<std::string>& lines);

/// Whether the scores are the line's only numbers, or its only ones with a decimal point.
bool is_line_of(const Scores& scores, std::string_view line);

/// The same, but a prompt on the line may add numbers before or after them.
bool shows(const Scores& scores, std::string_view line);

/// Whether it has enough numbers to be meant as scores, and is not the foot of a board.
bool resembles_scores(std::string_view line);

/// The scores that such a line seems to give, free of its wording.
std::string scores_on(std::string_view line);

/// "X wins", "O wins" or "draw", for a finished game.
std::string result_of(const Grid& grid);

/// In any letter case.
bool announces(const std::string& result, std::string_view line);

/// Whether it plainly announces some other result. A prompt or a tally does not.
bool contradicts(const std::string& result, std::string_view line);

}  // namespace connect4
