#pragma once

// A platform's download leaves out those who dropped the course. Their results stay in the
// assignment's folder, for them and for their partners.

#include <set>
#include <string>

#include "grading/course/classroom/grade_class.hpp"
#include "grading/course/term/term_roll.hpp"

namespace gradekit {

/// Puts back each student whose submission counted for one of the `leavers`, and who has none now.
/// Its lateness is judged afresh, and it is run again from its stored sources if the assignment has
/// changed. Returns their ids.
std::set<std::string> keep_leavers_work(const Leavers& leavers, const ClassWork& work,
                                        const Policy& policy, const ResultsFolder& folder,
                                        GradedClass& graded);

}  // namespace gradekit
