#pragma once

// What the columns of a roster mean, by their titles and by the platform that exported it.

#include "grading/course/roster/roster.hpp"

namespace gradekit {

/// One of Roster::roles.
std::string role_of(std::string_view title);
/// Whether a column of this role tells who a student is.
bool identifies(const std::string& role);
bool is_address(std::string_view cell);

/// Classroom 50's roster, or either of its sheets of scores.
bool is_classroom50(const Roster& roster);

/// Sets `roles` and `submitted`, once the header and the cells of the rows are known.
void assign_roles(Roster& roster);

/// The columns that have a role, in an order that does not depend on their places in the sheet.
std::vector<std::size_t> columns_by_priority(const Roster& roster);

}  // namespace gradekit
