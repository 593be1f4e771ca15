#pragma once

// Which of a hidden command's files are its tests, and so must stay out of a handout.

#include <vector>

#include "harness/checks/command/command_check.hpp"

namespace gradekit {

/// Tells the handout what to look for, and what public commands show anyway.
void note_commands(const std::vector<CommandEntry>& entries, HandoutWriter& handout);

/// Throws if a withheld command names a file that public ones are given without a use for it:
/// neither they name it, nor any script or Makefile that they lead to.
void refuse_files_given_away(const std::vector<CommandEntry>& entries,
                             const HandoutWriter& handout);

}  // namespace gradekit
