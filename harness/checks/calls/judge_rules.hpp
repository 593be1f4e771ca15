#pragma once

#include <string>
#include <vector>

#include "harness/sdk/judge/job.hpp"
#include "harness/workbench/assignment_file.hpp"

namespace gradekit {

struct RecordedChecks {
  std::uint64_t seed = 0;
  std::map<std::string, RecordedCalls> checks;  ///< By id
};

struct JudgeRules {
  /// The sources, every header beside or below assignment.toml, and the course's files, by their
  /// path from `folder`. Includes are searched from the top and in course/.
  FileSet files;
  std::vector<std::string> sources;  ///< Which of `files` to compile. Empty: there is no judge
  fs::path folder;                   ///< For messages
  std::vector<CaseFile> cases;
  /// In a handout, these stand in for the sources. Both are programs.
  fs::path prebuilt_judge;
  fs::path prebuilt_reference;
  RecordedChecks recorded;  ///< In a handout that lacks the reference
};

/// Reads `[judge]`, and gives the build its interface file.
JudgeRules read_judge_rules(const AssignmentFile& file);

}  // namespace gradekit
