#pragma once

#include <string>
#include <vector>

#include "grading/assignment/assignment.hpp"
#include "harness/harness.hpp"
#include "harness/util/files.hpp"

namespace gradekit {

struct PublicPart {
  /// A folder that load_assignment reads: assignment.toml, written afresh so that no comment gets
  /// out, the course's files, and all that the public checks need.
  FileSet files;
  std::vector<std::string> programs;  ///< Which of `files` must be made executable
};

enum class HiddenChecks { omit, keep };

/// The assignment as a handout carries it: nothing of the reference's text, nor of the hidden
/// checks. A platform's autograder keeps those, still marked as hidden.
PublicPart public_part(const Assignment& assignment, const Harness& harness,
                       HiddenChecks hidden = HiddenChecks::omit);

}  // namespace gradekit
