#pragma once

// A plain build takes the solution's own folder. What else a student has sent, such as another
// week's work, is part of the solution only if something ties it to that.

#include <vector>

#include "harness/compile/build_plan.hpp"

namespace gradekit {

/// Sets `is_outlying` for each of `units`, which are in order of rank. The solution's folders are
/// those of the files that are asked for, and of the headers that it includes. A unit elsewhere is
/// tied to it by a header that both include, or by using what it defines, unless its folder is
/// another program's.
void mark_outliers(const BuildPlan& plan, std::vector<Unit>& units);

}  // namespace gradekit
