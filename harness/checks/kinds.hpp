#pragma once

#include <memory>
#include <vector>

#include "harness/workbench/check_kind.hpp"

namespace gradekit {

using CheckKinds = std::vector<std::shared_ptr<CheckKind>>;

/// A new object of each kind, in the order in which they claim a `[[check]]`.
CheckKinds make_check_kinds();

}  // namespace gradekit
