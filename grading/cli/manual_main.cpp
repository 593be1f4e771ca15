// Writes the man page and shell completion below the share/ folder that it is given.

#include <iostream>

#include "grading/cli/commands.hpp"
#include "grading/cli/manual.hpp"
#include "harness/util/files.hpp"

int main(int argc, char** argv) {
  using namespace gradekit;
  if (argc != 2) {
    std::cerr << "Usage: write_manual SHARE_FOLDER\n";
    return exit_error;
  }
  const std::vector<Command> commands = all_commands();
  write_folder(argv[1], {{"man/man1/gradekit.1", man_page(commands)},
                         {"bash-completion/completions/gradekit", bash_completion(commands)},
                         {"zsh/vendor-completions/_gradekit", zsh_completion(commands)}});
  return exit_done;
}
