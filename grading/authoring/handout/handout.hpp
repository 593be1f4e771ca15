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
  std::set<std::string> programs;     ///< Which of `files` are executable
  std::set<std::string> disclosures;  ///< See PublicPart
};

/// Throws an Error if it would hold the reference, a hidden check or results.
Bundle student_handout(const Pipeline& pipeline, ReferenceProgram reference);

/// What that Error would say of the stub's files, or an empty string. It builds nothing.
std::string leaks_of_stub(const Pipeline& pipeline);

/// It holds the hidden checks and the reference's program.
Bundle gradescope_autograder(const Pipeline& pipeline);

}  // namespace gradekit
