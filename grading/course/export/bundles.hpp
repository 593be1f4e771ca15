#pragma once

// The exports that are many files: feedback, as a folder or as a platform takes it, and sources.

#include <optional>
#include <string>
#include <vector>

#include "grading/course/classroom/results_folder.hpp"
#include "grading/course/roster/roster.hpp"

namespace gradekit {

struct ExportedFiles {
  FileSet files;
  std::size_t count = 0;             ///< Of students, or for sources of submissions
  std::vector<std::string> remarks;  ///< What the instructor should know before uploading
};

/// The student's copy of their report. `format` is "html" or "text".
std::string feedback_for(const ResultsFolder& folder, const Student& student,
                         const std::string& format);

/// A page and a text for each graded student.
ExportedFiles feedback_files(const ResultsFolder& folder);

/// What goes in the zip that "canvas", "moodle" or "brightspace" takes back, under the ids that its
/// download bore. Moodle's worksheet adds those who sent nothing themselves, unless students submit
/// in groups. It throws an Error if nobody can be reached.
ExportedFiles platform_feedback(const ResultsFolder& folder, const std::string& platform,
                                const std::optional<Roster>& sheet);

/// Partners' work goes in once, or they would be the closest match of all.
ExportedFiles source_files(const ResultsFolder& folder);

}  // namespace gradekit
