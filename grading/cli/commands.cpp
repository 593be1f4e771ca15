#include "grading/cli/commands.hpp"

namespace gradekit {

std::vector<Command> all_commands() {
  return {check_command(),  grade_command(),    term_command(),    collect_command(),
          mark_command(),   review_command(),   handout_command(), tournament_command(),
          merge_command(),  export_command(),   similar_command(), new_command(),
          record_command(), validate_command(), samples_command(), doctor_command()};
}

}  // namespace gradekit
