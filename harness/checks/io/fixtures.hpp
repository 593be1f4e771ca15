#pragma once

// What a run or a command finds in its working folder: the keys `files` and `setup`.

#include "harness/checks/io/io_run.hpp"
#include "harness/workbench/assignment_file.hpp"
#include "harness/workbench/handout_writer.hpp"

namespace gradekit {

/// Adds what the table names to `run`.
void read_fixtures(const Table& table, const AssignmentFile& file, IoRun& run);

/// So that read_fixtures reads the same from the handout, although that loses every file's mode.
void write_fixtures(const IoRun& run, const TomlWriter& table, HandoutWriter& handout);

}  // namespace gradekit
