// The calls that many checks make on the student's objects.
#pragma once

#include <vector>

#include "interface.hpp"
#include "model/grid.hpp"
#include "model/questions.hpp"

namespace connect4 {

void apply(const Step& step, student::Board& board);
student::Board board_after(const Script& script);
student::Board board_after(const Moves& moves);

// Fails unless `at` gives these cells. `when` is such as "after clear()".
void expect_cells(student::Board& board, const Grid& grid, const std::string& when);

// Fails unless toString draws these cells.
void expect_drawing(student::Board& board, const Grid& grid);

// Which method is asked for the scores.
enum class Route { PlyByNumber, FindScores, PlyN };

Scores scores_by(Route route, student::Player& player, student::Board& board, int plies);

// What one check of the lookahead is about. Narrow checks keep one mistake from costing twice.
struct Scope {
  Route route = Route::PlyByNumber;
  bool full_columns = false;  // whether their scores count
  // Otherwise, scores that follow rightly from a faulty Board's own answers are let through.
  bool board_faults = false;
};

// Fails unless the student gives the oracle's scores.
void expect_scores(const Question& question, const Scope& scope);

// The `[[example]]` boards of the case files, by the check that they belong to.
enum class Examples { Ordinary, FillingTheBoard, Deep };
std::vector<Question> examples(Examples kind);

}  // namespace connect4
