#pragma once

#include <optional>

#include "gradekit/table.hpp"
#include "harness/checks/io/io_run.hpp"
#include "harness/util/toml_writer.hpp"

namespace gradekit {

/// Reads a step's `send`, `signal` and `waits`, and adds the step to the run.
void add_step(const Table& entry, DialogueStep step, IoRun& run);
void write_step(const DialogueStep& step, const TomlWriter& entry);

/// The first step that went otherwise than the run's dialogue says. What a crash or a hang cut
/// short is not judged.
std::optional<Finding> judge_dialogue(const IoRun& run, const RunResult& result);

}  // namespace gradekit
