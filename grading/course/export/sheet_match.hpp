#pragma once

#include <map>
#include <string>
#include <vector>

#include "grading/course/classroom/class_manifest.hpp"
#include "grading/course/roster/roster.hpp"

namespace gradekit {

/// Students, by what is to be said of them.
using Listed = std::map<std::string, std::vector<std::string>>;

/// A line for each entry.
std::vector<std::string> remarks_of(const Listed& listed);

/// Whose grade goes in each row of a platform's sheet, or null. A group's goes to each member. A
/// row that fits several students gets none, and graded students without a row are listed. Another
/// assignment's worksheet is an Error.
std::vector<const Student*> students_by_row(const ClassManifest& manifest, const Roster& sheet,
                                            Listed& listed);

}  // namespace gradekit
