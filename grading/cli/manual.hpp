#pragma once

// The man page and shell completion, written from the commands themselves so that none goes stale.

#include <string>
#include <vector>

#include "grading/cli/command.hpp"

namespace gradekit {

std::string man_page(const std::vector<Command>& commands);
std::string bash_completion(const std::vector<Command>& commands);
std::string zsh_completion(const std::vector<Command>& commands);

}  // namespace gradekit
