#pragma once

// The parts of class.json from which grades are worked out again when marks by hand change, with
// neither the assignment nor the policy at hand.

#include "grading/course/policy/grade_adjustments.hpp"
#include "grading/result/json_text.hpp"
#include "harness/checks/by_hand/hand_check.hpp"

namespace gradekit {

Json hand_check_json(const HandCheck& check);
HandCheck read_hand_check(const Json& json);

/// An empty object if the policy does nothing to this grade.
Json adjustments_json(const GradeAdjustments& adjustments);
GradeAdjustments read_adjustments(const Json& json);

}  // namespace gradekit
