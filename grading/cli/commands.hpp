#pragma once

#include <vector>

#include "grading/cli/command.hpp"

namespace gradekit {

// Each is in the file of its name.
Command check_command();
Command grade_command();
Command term_command();
Command collect_command();
Command tournament_command();
Command mark_command();
Command review_command();
Command merge_command();
Command handout_command();
Command export_command();
Command similar_command();
Command validate_command();
Command samples_command();
Command new_command();
Command record_command();
Command doctor_command();

/// In the order of the help text.
std::vector<Command> all_commands();

}  // namespace gradekit
