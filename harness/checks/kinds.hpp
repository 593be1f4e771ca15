#pragma once

#include <memory>
#include <vector>

#include "harness/workbench/check_kind.hpp"

namespace gradekit {

using CheckKinds = std::vector<std::shared_ptr<CheckKind>>;

/// A new object of each kind, in the order in which they claim a `[[check]]` and run.
CheckKinds make_check_kinds();

std::string digest_of_kinds(const CheckKinds& kinds);

}  // namespace gradekit
