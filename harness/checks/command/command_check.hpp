#pragma once

// One check with `command`, as assignment.toml gives it.

#include <optional>
#include <string>
#include <vector>

#include "harness/checks/io/io_run.hpp"
#include "harness/results/result_format.hpp"
#include "harness/workbench/assignment_file.hpp"
#include "harness/workbench/command_run.hpp"
#include "harness/workbench/handout_writer.hpp"

namespace gradekit {

/// What the command did with the reference, by which a submission's run is judged.
struct CommandBaseline {
  std::vector<std::string> tests;
  std::vector<std::string> changed;  ///< The course's files that the command itself rewrites
  bool has_linked = false;
  double full_score = 0;
};

struct CommandCheck {
  std::string line;
  IoRun run;  ///< Its files, its input, and what it must print and return
  double seconds = 0;
  std::optional<Sanitizers> sanitizers;
  std::vector<std::string> needs;  ///< Tools, each of which is also a package's name
  ResultFormat results;
  std::vector<std::string> tests;  ///< Patterns of those that count. Empty for all
  bool partial = false;
  std::string score;
  CommandBaseline baseline;

  ShellCommand command() const;
};

struct CommandEntry {
  RubricItem item;
  CommandCheck check;
  std::string missing_tool;  ///< On a student's machine
};

CommandCheck read_command_check(const Table& entry, const AssignmentFile& file);
/// So that read_command_check reads the same check from the handout, with its baseline.
void write_command_check(const CommandCheck& check, const TomlWriter& entry,
                         HandoutWriter& handout);

}  // namespace gradekit
