#include "grading/cli/commands.hpp"

int main(int argc, char** argv) {
  return gradekit::run_command_line(argc, argv, gradekit::all_commands());
}
