#pragma once

// Where an assignment does not say which of a student's files make the program, the builder goes by
// names and folders. That is a guess, so the other ways to read the submission are graded too, and
// a grade that rests on the guess goes to a person.

#include "grading/pipeline/examination.hpp"
#include "grading/result/result.hpp"

namespace gradekit {

/// Puts `result` in doubt if another choice among the submission's files would do better, or if its
/// points come from a file that may not be meant. Its score stays. A handout has no `reference`.
void try_other_versions(Result& result, const Assignment& assignment, const Workbench& submission,
                        const Selection& selection, const FileSet& reference);

}  // namespace gradekit
