#pragma once

// The rows that an upload must not have, or that the platform would skip.

#include <optional>
#include <string>

#include "grading/course/classroom/student.hpp"
#include "grading/course/roster/roster.hpp"

namespace gradekit {

/// Whether a cell of the grade's column has a grade, rather than nothing or a note that one is due.
bool holds_grade(const std::string& cell);

/// The heading under which the row is listed, or nothing if it gets the grade. `cell` is what it
/// holds in the grade's column, and `student` is null if the row is nobody's. `roster` is the one
/// that the class was graded with.
std::optional<std::string> reason_to_leave_out(const Roster& sheet, const RosterRow& row,
                                               const std::string& cell, const Student* student,
                                               const std::optional<Roster>& roster);

/// Moodle skips a row whose grade changed after the time in this cell, and reads that time only in
/// English or as numbers. So in another language it is put in numbers. Nothing if it cannot be
/// read.
std::optional<std::string> time_of_grade_for_moodle(const Worksheet& sheet,
                                                    const std::string& cell);

/// Equal for two downloads of a worksheet, unless a grade or feedback changed between them.
std::string worksheet_version(const Roster& sheet);

}  // namespace gradekit
