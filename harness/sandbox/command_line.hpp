#pragma once

#include <string>

#include "gradekit/program.hpp"

namespace gradekit {

/// A line for a shell that runs `./name` with these arguments and this input.
std::string show_command(const std::string& name, const Invocation& invocation);

}  // namespace gradekit
