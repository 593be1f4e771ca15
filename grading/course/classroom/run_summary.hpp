#pragma once

#include <string>

#include "grading/course/classroom/grade_class.hpp"

namespace gradekit {

/// Finishes the folder, and prints `headline`, whose grade moved and what needs a person. Returns
/// the exit code, which is an error if the grader failed on anyone.
int finish_and_summarize(ResultsFolder& folder, GradedClass graded, const std::string& headline);

}  // namespace gradekit
