#pragma once

// Brings marks by hand into a class's grades and pages.

#include <string>

#include "grading/course/classroom/grade_class.hpp"
#include "grading/course/marks/marks_sheet.hpp"

namespace gradekit {

/// Records any sheet, and applies the folder's marks to its results before it is finished. What is
/// left to do goes among the things that need attention, as does a grade above the maximum.
void take_in_marks(const ResultsFolder& folder, GradedClass& graded,
                   const std::optional<MarksSheet>& sheet = {});

/// The same for a finished folder, if its marks have changed since. It waits for any other run.
void update_grades(const fs::path& results);

/// Lines on the grades that wait for a marker. Empty if there is none.
std::string unfinished_grades(const ClassManifest& manifest);
/// A line for each grade that the policy's manual points or an override put above the maximum.
std::string above_maximum_warnings(const ClassManifest& manifest);

}  // namespace gradekit
