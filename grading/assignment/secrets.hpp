#pragma once

// Which of the reference's files students may not have.

#include "grading/assignment/assignment.hpp"

namespace gradekit {

struct ReferenceSplit {
  FileSet secret;  ///< The solution's files that the stub does not share
  FileSet shared;  ///< The stub's own versions of any of them, and the course's files
};

ReferenceSplit split_reference(const Assignment& assignment);

}  // namespace gradekit
