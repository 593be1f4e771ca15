#pragma once

#include "grading/pipeline/pipeline.hpp"

namespace gradekit {

/// Runs the selected checks, and writes the first public failure into `folder` with a `run.sh`
/// that builds the submission where it lies. Returns that check's id, or nothing if none fails.
/// Throws an Error if the failure cannot be written so, or if `folder` holds other files.
std::optional<std::string> write_reproducer(const Pipeline& pipeline, const Submission& submission,
                                            Selection selection, const fs::path& folder);

}  // namespace gradekit
