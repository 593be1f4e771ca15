#pragma once

// That an emptied solution fails a check may only mean that it crashes the tests. This asks whether
// the check also sees a wrong answer.

#include <string>

#include "grading/authoring/starter/draft.hpp"

namespace gradekit {

/// Runs `line`, which does what `check` does, in `files` with mutants of `solution`. If most of
/// those that it reacts to only make it print something else, and earn full marks, describes one.
std::string find_missed_mutant(const DraftCheck& check, const std::string& line,
                               const FileSet& files, const FileSet& solution);

}  // namespace gradekit
