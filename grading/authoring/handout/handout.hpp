#pragma once

// What leaves the instructor's machine: the students' handout, and Gradescope's autograder. Each
// carries the runner, a static gradekit that has only the check command.

#include <set>
#include <string>

#include "grading/pipeline/pipeline.hpp"
#include "harness/util/files.hpp"

namespace gradekit {

struct Bundle {
  FileSet files;
  std::set<std::string> programs;  ///< Which of `files` are executable
};

Bundle student_handout(const Pipeline& pipeline);

/// It holds the hidden checks.
Bundle gradescope_autograder(const Pipeline& pipeline);

}  // namespace gradekit
