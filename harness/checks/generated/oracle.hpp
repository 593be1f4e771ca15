#pragma once

#include <string>
#include <variant>

#include "harness/checks/io/io_run.hpp"
#include "harness/workbench/workbench.hpp"

namespace gradekit {

/// The reference's program, asked what it does on an input. Its answers are kept in the cache, so
/// it runs once on each input however many submissions, threads and commands ask.
class Oracle {
public:
  Oracle(const Workbench& reference, std::string program);
  /// From the machine code in a handout.
  Oracle(const Workshop& workshop, const std::string& program, const std::string& machine_code);

  /// What it did, or how it crashed. Throws an Error if it does not build.
  std::variant<ProgramRun, Fault> ask(const IoRun& run, TimeoutBudget& timeouts) const;
  /// Follows "the reference": "divided by zero at main.cpp:7".
  std::string explain(const Fault& fault) const;
  /// Stripped and static, for a handout.
  std::string machine_code() const;

private:
  const Build& build() const;

  const Workshop& m_workshop;
  const Workbench* m_reference = nullptr;
  std::string m_program;
  Build m_carried;
  std::string m_digest;
};

}  // namespace gradekit
