#pragma once

#include "grading/assignment/assignment.hpp"

namespace gradekit {

/// What each expected file should hold, by absolute path, for those that are missing or that the
/// reference disagrees with.
FileSet record_from_reference(const Assignment& assignment);

}  // namespace gradekit
