#pragma once

#include <optional>

#include "grading/course/export/gradebook.hpp"
#include "grading/course/marks/marked_run.hpp"
#include "grading/course/term/term_folder.hpp"

namespace gradekit {

/// Throws an Error if the assignment is not up to date, or warns if that is allowed.
void vet_term_assignment(const TermAssignment& assignment, Unfinished unfinished);

/// Fills a column for each assignment, and for a retake only if the sheet has one or the course
/// names one. Each is vetted as it would be alone. The result's `column` lists them.
Gradebook fill_term_gradebook(const TermFolder& folder, const TermRecord& term,
                              std::optional<Roster> sheet, const GradebookOptions& options,
                              Unfinished unfinished);

}  // namespace gradekit
