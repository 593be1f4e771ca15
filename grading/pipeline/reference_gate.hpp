#pragma once

// A check that the reference fails would take points from correct solutions.

#include "grading/pipeline/selection.hpp"

namespace gradekit {

/// The reference as intake leaves it, so that what intake would break for a student is broken here
/// too. Throws an Error if intake refuses it.
FileSet received_reference(const Assignment& assignment);

/// Throws an Error that names the first check of `selection` that the reference fails. Passes are
/// cached under `digest`, which stands for the checks and tools, so this seldom runs anything.
void require_to_pass(const Workbench& reference, const Assignment& assignment,
                     const Selection& selection, const std::string& digest);

}  // namespace gradekit
