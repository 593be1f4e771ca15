#include "grading/cli/commands.hpp"

namespace gradekit {

std::vector<Command> all_commands() {
  std::vector<Command> commands;
  commands.push_back(check_command());
  commands.push_back(grade_command());
  commands.push_back(term_command());
  commands.push_back(collect_command());
  commands.push_back(mark_command());
  commands.push_back(review_command());
  commands.push_back(handout_command());
  commands.push_back(tournament_command());
  commands.push_back(merge_command());
  commands.push_back(export_command());
  commands.push_back(similar_command());
  commands.push_back(new_command());
  commands.push_back(record_command());
  commands.push_back(validate_command());
  commands.push_back(samples_command());
  commands.push_back(doctor_command());
  return commands;
}

}  // namespace gradekit
