#include "grading/cli/commands.hpp"

namespace gradekit {

std::vector<Command> all_commands() {
  std::vector<Command> commands;
  return commands;
}

}  // namespace gradekit
