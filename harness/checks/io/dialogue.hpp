#pragma once

#include <optional>

#include "harness/checks/io/io_run.hpp"

namespace gradekit {

/// The first step that went otherwise than the run's dialogue says. What a crash or a hang cut
/// short is not judged.
std::optional<Finding> judge_dialogue(const IoRun& run, const RunResult& result);

}  // namespace gradekit
