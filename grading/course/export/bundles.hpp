#pragma once

// The exports that are many files: feedback, as a folder or as a platform takes it, and sources.

#include <optional>
#include <string>

#include "grading/course/classroom/results_folder.hpp"
#include "grading/course/export/destination.hpp"
#include "grading/course/roster/roster.hpp"

namespace gradekit {

/// The student's copy of their report. `format` is "html" or "text".
std::string feedback_for(const ResultsFolder& folder, const Student& student,
                         const std::string& format);

/// A page and a text for each graded student.
Product feedback_files(const ResultsFolder& folder);

/// The zip that "canvas", "moodle" or "brightspace" takes back, under the ids that its
/// download bore. Moodle's worksheet adds those who sent nothing themselves, unless students submit
/// in groups. It throws an Error if nobody can be reached.
Product platform_feedback(const ResultsFolder& folder, const std::string& platform,
                          const std::optional<Roster>& sheet);

/// Partners' work goes in once, or they would be the closest match of all.
Product source_files(const ResultsFolder& folder);

}  // namespace gradekit
