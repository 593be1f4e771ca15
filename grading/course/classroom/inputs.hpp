#pragma once

#include <map>
#include <string>

#include "grading/course/classroom/class_plan.hpp"
#include "grading/course/classroom/results_folder.hpp"

namespace gradekit {

/// `given` has the value of --roster, --policy and --tournament by kind. Where it is empty, the
/// file that the folder remembers is read again, or the folder's copy if that file is gone. "none"
/// forgets it.
Inputs gather_inputs(const std::map<std::string, std::string>& given, const ResultsFolder& folder);

ClassRules parse_rules(const Inputs& inputs, double max_score);

}  // namespace gradekit
