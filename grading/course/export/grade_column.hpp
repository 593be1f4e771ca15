#pragma once

#include <optional>

#include "grading/course/export/gradebook.hpp"
#include "grading/course/export/sheet_layout.hpp"

namespace gradekit {

/// The column to fill, or nothing for a new one. It throws an Error that lists the columns if the
/// title fits several, or looks like a slip for one.
std::optional<GradeColumn> choose_column(const Roster& sheet, const SheetLayout& layout,
                                         const ClassManifest& manifest,
                                         const GradebookOptions& options);

/// Throws an Error if the column is out of other points than the assignment, or its maximum cannot
/// be read, and no --out-of says what to do; or if it takes a scale's words and no points.
void require_same_maximum(const Roster& sheet, const GradeColumn& column,
                          const ClassManifest& manifest, const GradebookOptions& options);

}  // namespace gradekit
