#pragma once

#include <map>
#include <string>

#include "grading/course/classroom/class_plan.hpp"
#include "grading/course/classroom/results_folder.hpp"

namespace gradekit {

/// The value of --encoding, or else the one that the folder remembers.
std::string encoding_for(const std::string& given, const ResultsFolder& folder);

/// The same for --compiler, which "none" forgets.
std::string compiler_for(const std::string& given, const ResultsFolder& folder);

/// `given` has the value of --roster, --policy and --tournament by kind. Where it is empty, the
/// file that the folder remembers is read again, or the folder's copy if that file is gone. "none"
/// forgets it.
Inputs gather_inputs(const std::map<std::string, std::string>& given, const std::string& encoding,
                     const ResultsFolder& folder);

/// Prints what was assumed in reading the roster. `zone` is as for parse_policy.
ClassRules parse_rules(const Inputs& inputs, double max_score,
                       const std::optional<cctz::time_zone>& zone = std::nullopt);

}  // namespace gradekit
