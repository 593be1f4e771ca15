#pragma once

// The changes that take more than adding or removing a mark. Each fills in an action.

#include <optional>
#include <string>

#include "grading/course/marks/class_marks.hpp"

namespace gradekit {

/// Undoes an action, and removes the later forms of the notes that it made. Throws an Error if
/// that would change no mark.
void undo_action(Action& action, const std::string& id, const ClassMarks& marks);

/// Ends a check's conflict with `verdict`, and with the marks as one side had them. With no side,
/// all deductions stay. The action must have seen the conflict.
void settle_conflict(Action& action, Mark verdict, const History& history,
                     std::optional<std::size_t> side);

}  // namespace gradekit
