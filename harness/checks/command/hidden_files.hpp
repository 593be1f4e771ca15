#pragma once

#include <string>
#include <vector>

#include "harness/checks/command/command_check.hpp"

namespace gradekit {

/// The files that `hidden` names in its command, and that `open` checks are given without a use
/// for them: neither their commands name them, nor any script or Makefile that those lead to.
std::vector<std::string> files_given_away(const CommandCheck& hidden,
                                          const std::vector<const CommandCheck*>& open);

}  // namespace gradekit
