#pragma once

#include "grading/report/html.hpp"
#include "grading/report/pages.hpp"

namespace gradekit {

/// The class page's pass rates and list of students. assets/class_page.js sorts and filters them.
Html class_tables(const ClassSummary& summary);

/// The student's name, as a link to their page.
Html link_to(const StudentSummary& student);

/// "Did not build"
std::string_view status_heading(ResultStatus status);

}  // namespace gradekit
