#pragma once

// From what a command did to what it earns.

#include "harness/checks/command/command_check.hpp"

namespace gradekit {

/// From the reference's run. It has no test and no score if the command printed none.
CommandBaseline baseline_of(const CommandCheck& check, const CommandRun& result);

/// Whether one of a check's `tests` selects the test of this name.
bool selects_reported_test(const std::string& pattern, const std::string& name);

/// Without an id.
Outcome judge_command(const CommandCheck& check, const CommandRun& result);

}  // namespace gradekit
