#pragma once

#include "grading/course/marking/open_class.hpp"

namespace gradekit {

/// Checks what the page asks for, an `Edit` of assets/api.js, and makes it an action to record.
/// It throws a std::exception, in words for the marker, if that cannot be done.
Action action_for(const Json& edit, const OpenClass& open);

}  // namespace gradekit
