#pragma once

#include <string>

#include "grading/course/classroom/grade_class.hpp"

namespace gradekit {

/// Finishes the folder, and prints `headline`, whose grade moved and what needs a person. Returns
/// false if the grader failed on anyone. `graded` is left with the manifest as it is stored.
bool finish_and_summarize(ResultsFolder& folder, GradedClass& graded, const std::string& headline);

}  // namespace gradekit
