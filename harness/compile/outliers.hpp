#pragma once

// A plain build takes the solution's own folder. What else a student has sent, such as another
// week's work, is part of the solution only if something ties it to that.

#include <vector>

#include "harness/compile/build_plan.hpp"

namespace gradekit {

/// Sets `is_outlying` for each of `units`. The solution's folders are those of the files that are
/// asked for. A unit elsewhere is tied to it by a header that both include, by lying beside a
/// header that it includes, or by using what it defines.
void mark_outliers(const BuildPlan& plan, std::vector<Unit>& units);

}  // namespace gradekit
