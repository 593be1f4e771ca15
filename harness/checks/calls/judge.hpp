#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "harness/checks/calls/judge_rules.hpp"
#include "harness/workbench/workbench.hpp"

namespace gradekit {

/// An assignment's judge, ready for jobs from any number of threads. A failure of the judge is
/// thrown as an Error. `environment` gives each job its sandbox and limits.
class Judge {
public:
  /// Builds the program unless it is cached, and has it read the case files.
  Judge(JudgeRules rules, const BuildEnvironment& environment, FileSet reference);

  const JudgeDescription& description() const { return m_description; }

  /// One outcome for each request, in order.
  std::vector<Outcome> run_checks(const Workbench& submission,
                                  const std::vector<CheckRequest>& checks,
                                  std::uint64_t seed) const;
  /// Runs a gradekit::Task.
  std::string run_task(const BuildEnvironment& environment, const std::string& name,
                       const std::string& request, const std::vector<Executable>& contestants,
                       std::uint64_t seed) const;

  /// For a handout: a stripped judge that holds nothing of the `omitted` checks.
  std::string public_copy(const BuildEnvironment& environment,
                          const std::vector<std::string>& omitted) const;
  /// For a handout: what the reference answers in these checks.
  RecordedChecks record(const BuildEnvironment& environment, const std::vector<std::string>& ids,
                        std::uint64_t seed) const;
  /// The reference as checks call it. It has no path if none does, or its answers are recorded.
  Executable reference_program(const BuildEnvironment& environment) const;

private:
  Job job(const BuildEnvironment& environment, Job::Kind kind, std::uint64_t seed) const;
  JudgeAnswer ask(const BuildEnvironment& environment, Job job) const;

  JudgeRules m_rules;
  fs::path m_program;
  JudgeDescription m_description;
  FileSet m_reference_files;
  Lazy<Build> m_reference;
};

}  // namespace gradekit
