#pragma once

// What students may have of the reference, and what of it the checks may be built with.

#include "grading/assignment/assignment.hpp"

namespace gradekit {

struct ReferenceSplit {
  FileSet secret;  ///< The solution's files that the stub does not share
  FileSet shared;  ///< The stub's own versions of any of them, and the course's files
};

ReferenceSplit split_reference(const Assignment& assignment);

/// Refuses tests that take along a file of the `solution`: it would be graded in the student's
/// place, and go into handouts. `solution` is the reference before the tests' own files were known.
void reject_solution_in_tests(const AssignmentFile& file, const Assignment& assignment,
                              const FileSet& solution);

/// From the reference once the tests are known, or as a handout has them.
void read_interface_names(const AssignmentFile& file);
/// Just those that the files added to `handout` so far, or the course's, mention.
void write_interface_names(const Assignment& assignment, HandoutWriter& handout);

}  // namespace gradekit
