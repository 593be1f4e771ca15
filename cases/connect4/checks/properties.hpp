#pragma once

// What both public and hidden checks ask of the student's objects.

#include <gradekit/generate.hpp>
#include <optional>
#include <vector>

#include "interface.hpp"
#include "model/generators.hpp"

namespace connect4 {

rc::Gen<Script> scripts(const ScriptShape& shape);
rc::Gen<Question> questions(const PositionSpec& spec);

student::Board board_after(const Script& script);
student::Board board_after(const Moves& moves);

/// Fails unless `at` gives these cells. `when` is such as "after clear()".
void expect_cells(student::Board& board, const Grid& grid, const std::string& when);

/// Fails unless toString draws these cells.
void expect_drawing(student::Board& board, const Grid& grid);

/// Which method is asked for the scores.
enum class ScoreMethod { ply_by_number, find_scores, ply_n };

Scores scores_by(ScoreMethod method, student::Player& player, student::Board& board, int plies);

/// Which scores a check judges. Most leave some out, so that one mistake fails one check.
struct ScoreScope {
  ScoreMethod method = ScoreMethod::ply_by_number;
  bool full_columns = false;  ///< Whether their scores count
  /// If false, wrong scores pass when they follow from the wrong answers of the student's Board.
  bool board_faults = false;
  std::optional<int> lookahead;  ///< The player's own, if it is not the depth that is asked
};

/// Fails unless the student gives the oracle's scores.
void expect_scores(const Question& question, const ScoreScope& scope);
/// The same, on so many generated positions, or on each of a list.
void check_scores(const PositionSpec& spec, int trials, const ScoreScope& scope = {});
void check_scores(const std::vector<Question>& questions, const ScoreScope& scope);

/// The `[[example]]` boards of the case files, by the check that they belong to.
enum class Examples { ordinary, filling_the_board, deep };
std::vector<Question> examples(Examples kind);

}  // namespace connect4
