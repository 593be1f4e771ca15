#pragma once

// The last look at what students are about to get. It goes by what files hold, so neither a name
// nor a link nor an archive hides anything from it.

#include "grading/assignment/assignment.hpp"

namespace gradekit {

/// Lists each file that gives away the reference, a hidden check or results, and says what to do.
/// Empty if there is none. `stub` is the handout's share of the stub. `reference` says whether the
/// reference may be compiled into the programs of `part`.
std::string find_leaks(const Assignment& assignment, const FileSet& stub, const PublicPart& part,
                       ReferenceProgram reference);

/// Those that are no text, such as a PDF or a picture, so that a secret in them would not be found.
std::vector<std::string> unsearchable_files(const Assignment& assignment, const FileSet& stub,
                                            const PublicPart& part);

}  // namespace gradekit
