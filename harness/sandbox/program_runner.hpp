#pragma once

#include <optional>

#include "gradekit/program.hpp"
#include "harness/model/build.hpp"
#include "harness/model/limits.hpp"
#include "harness/sandbox/confinement.hpp"
#include "harness/sandbox/fault.hpp"
#include "harness/sandbox/timeout_budget.hpp"

namespace gradekit {

/// What a working folder has at the start, beyond the contents of its files.
struct FolderSetup {
  std::set<std::string> executables;
  std::set<std::string> folders;  ///< Those that were given whole, and so exist even if empty
  std::string command;            ///< The instructor's, which sh runs there last
};

struct RunOptions {
  bool may_fork = false;  ///< For death tests
  ReadyTest is_ready;     ///< For the terminal
  /// If set, descriptor 3 is a channel that holds this text, and `channel` gets what comes back.
  std::optional<std::string> channel_input;
  std::optional<TerminalOptions> terminal;  ///< If set, the input is typed at a terminal
  std::uint64_t chance = 0;                 ///< See student_launch
  FolderSetup setup;
};

struct RunResult {
  ProgramRun run;  ///< As far as it got
  std::optional<Fault> fault;
  std::string channel;
  std::vector<std::size_t> typed_at;  ///< See Terminal
};

/// Runs one built program, confined, each time in a fresh working folder.
class ProgramRunner {
public:
  ProgramRunner(Confinement confinement, Executable executable, Limits limits,
                TimeoutBudget& timeouts);

  RunResult run(const Invocation& invocation, const RunOptions& options = {}) const;

private:
  Confinement m_confinement;
  Executable m_executable;
  Limits m_limits;
  TimeoutBudget& m_timeouts;
};

}  // namespace gradekit
