#pragma once

// What `grade`, `merge` and `export` do and say about marks by hand.

#include <optional>
#include <string>
#include <vector>

#include "grading/course/classroom/grade_class.hpp"
#include "grading/course/marks/marks_sheet.hpp"

namespace gradekit {

/// As finish_and_summarize, for grades that have taken in their marks. It says if any are pending.
bool finish_marked(ResultsFolder& folder, GradedClass& graded, const std::string& headline);
/// Records the sheet and takes in all the folder's marks first.
bool finish_with_marks(ResultsFolder& folder, GradedClass graded, const std::string& headline,
                       const std::optional<MarksSheet>& sheet = {});

/// Adds the marks of other results folders to those of `results`. Returns how many actions are new.
std::size_t copy_marks(const std::vector<fs::path>& copies, const fs::path& results,
                       const std::string& assignment);

/// The same for a finished folder, whose grades then take them in. It prints what is left to do.
void merge_marks(const std::vector<fs::path>& copies, const fs::path& results);

/// Gives the marks of checks or students that are gone to others. Throws an Error, and moves
/// nothing, if a move names something wrongly.
void move_marks(const fs::path& results, const std::vector<MarkMove>& moves);

enum class Unfinished { refuse, allow };

/// Before grades leave the folder: refuses those that wait for a marker or a review, or warns of
/// them. A result that was edited is always refused.
void vet_grades(const ResultsFolder& folder, Unfinished unfinished);

}  // namespace gradekit
