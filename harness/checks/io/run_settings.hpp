#pragma once

// The keys that a check may set for all its runs, and a run for itself.

#include <optional>
#include <string>
#include <vector>

#include "harness/checks/io/io_run.hpp"
#include "harness/util/toml_writer.hpp"
#include "harness/workbench/assignment_file.hpp"

namespace gradekit {

/// Changes in `run` what the table sets.
void read_settings(const Table& table, const AssignmentFile& file, IoRun& run);
/// All but the arguments and the files.
void write_settings(const IoRun& run, const TomlWriter& table);

/// The key `args`: a list, or one string that is split as a shell would.
std::vector<std::string> read_arguments(const Table& table);
/// A string, or `{ file = "..." }`. Empty if the key is absent.
std::string read_input(const Table& table, const std::string& key, const AssignmentFile& file);
/// The key's value, which must be `{ file = "..." }`.
Table file_table(const Table& table, const std::string& key);
/// The table's keys, which must be paths within a working folder.
std::vector<std::string> file_names(const Table& files);
/// As text, unless it is binary.
std::string read_data(const fs::path& path, bool binary, const AssignmentFile& file);

std::optional<int> parse_exit_code(std::string_view text);
/// Words as a shell splits them, with quotes and backslashes but nothing expanded. Nothing if a
/// quote is never closed.
std::optional<std::vector<std::string>> split_arguments(std::string_view text);

}  // namespace gradekit
