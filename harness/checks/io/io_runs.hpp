#pragma once

// The runs of an input and output check, as assignment.toml and the files beside it give them.

#include <string>
#include <vector>

#include "harness/checks/io/io_check.hpp"
#include "harness/util/named_files.hpp"
#include "harness/workbench/handout_writer.hpp"

namespace gradekit {

/// A file that holds what a run must produce, and that `record` can write.
struct ExpectedFile {
  enum class Part { output, errors, written };

  fs::path path;
  Part part = Part::output;
  std::string name;     ///< Of the file that the program writes
  std::string where;    ///< "file:line", for errors
  std::size_t run = 0;  ///< Which of the check's runs
};

struct IoCheck {
  IoRules rules;
  std::vector<IoRun> runs;
  std::vector<ExpectedFile> expected_files;
};

/// An expected file that is missing reads as empty.
IoCheck read_io_check(const Table& entry, const AssignmentFile& file);

/// So that read_io_check reads the same check from the handout.
void write_io_check(const IoCheck& check, const TomlWriter& entry, HandoutWriter& handout,
                    const BuildEnvironment& environment);

}  // namespace gradekit
