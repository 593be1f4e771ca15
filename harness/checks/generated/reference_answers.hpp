#pragma once

#include <map>
#include <string>
#include <variant>

#include "harness/checks/generated/shrinker.hpp"
#include "harness/checks/io/io_run.hpp"
#include "harness/workbench/workbench.hpp"

namespace gradekit {

/// What a handout has of one check in place of the reference's program.
struct RecordedRuns {
  struct Smaller {
    Weight weight;
    Invocation input;
  };

  std::uint64_t seed = 0;
  std::map<std::string, ProgramRun> answers;  ///< By the digest of the input
  std::vector<Smaller> smaller;               ///< To try after a failure, the simplest first
};

/// Whether the program itself, or a sanitizer, found fault. A broken limit may be the machine's.
bool is_rejection(const Fault& fault);

/// What the reference does on an input. A program's answers are kept in the cache, so it runs once
/// on each input however many submissions, threads and commands ask.
class ReferenceAnswers {
public:
  ReferenceAnswers(const Workbench& reference, std::string program);
  /// From the machine code in a handout.
  ReferenceAnswers(const BuildEnvironment& environment, const std::string& program,
                   const std::string& machine_code);
  ReferenceAnswers(const BuildEnvironment& environment, RecordedRuns recorded);

  /// Null if there is a program, which answers any input.
  const RecordedRuns* recorded() const { return m_recorded ? &*m_recorded : nullptr; }
  /// What it did, or how it crashed. Throws an Error if it does not build, or has no such record.
  std::variant<ProgramRun, Fault> ask(const IoRun& run, TimeoutBudget& timeouts) const;
  /// Follows "the reference": "divided by zero at main.cpp:7".
  std::string explain(const Fault& fault) const;
  /// Stripped and static, for a handout.
  std::string machine_code() const;

private:
  const Build& build() const;

  const BuildEnvironment& m_environment;
  const Workbench* m_reference = nullptr;
  std::string m_program;
  Build m_carried;
  std::optional<RecordedRuns> m_recorded;
  std::string m_digest;
};

}  // namespace gradekit
