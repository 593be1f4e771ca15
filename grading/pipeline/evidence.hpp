#pragma once

#include "grading/pipeline/hidden_checks.hpp"
#include "grading/result/result.hpp"

namespace gradekit {

/// Adds evidence to the findings of the first few public checks that fail for a cause of their own.
/// It goes by what the public checks did alone, and changes no verdict.
void add_evidence(Result& result, const Assignment& assignment, const Workbench& submission,
                  const Selection& selection, const SplitExamination& examination);

}  // namespace gradekit
