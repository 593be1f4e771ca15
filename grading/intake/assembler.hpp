#pragma once

#include <vector>

#include "grading/intake/solution_files.hpp"
#include "grading/intake/submission.hpp"

namespace gradekit {

/// Finds the solution's folder, and puts its code and what that includes into `submission`, decoded
/// and mended. Throws a Refusal.
void assemble_solution(SolutionFiles solution, const std::vector<SentFile>& hidden,
                       const Assignment& assignment, Submission& submission);

}  // namespace gradekit
