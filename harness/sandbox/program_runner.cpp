#include "harness/sandbox/program_runner.hpp"

#include <cmath>

#include "harness/sandbox/student_launch.hpp"
#include "harness/util/text.hpp"

namespace gradekit {

ProgramRunner::ProgramRunner(Confinement confinement, Executable executable, Limits limits,
                             TimeoutBudget& timeouts)
    : m_confinement(std::move(confinement)),
      m_executable(std::move(executable)),
      m_limits(limits),
      m_timeouts(timeouts) {}

RunResult ProgramRunner::run(const Invocation& invocation, const RunOptions& options) const {
  RunResult result;
  if (!m_executable.has_main) {
    result.fault = {
        CheckStatus::failed, "There is no program to run: no file defines main.", "", {}, true};
    return result;
  }
  const double limit = m_limits.program_cpu_seconds;
  const double share = m_timeouts.share(options.name, limit);
  Allowance allowance = student_allowance(m_limits, limit * share);
  for (const auto& [name, bytes] : invocation.files) {
    allowance.file_bytes += bytes.size();
  }
  Launch launch = student_launch(m_executable, m_limits);
  if (options.may_fork) {
    // A death test may start the program again by this name.
    launch.argv = {"/proc/self/exe"};
  }
  launch.argv.insert(launch.argv.end(), invocation.args.begin(), invocation.args.end());
  launch.may_fork = options.may_fork;
  launch.has_channel = options.channel_input.has_value();
  launch.cpu_seconds = static_cast<int>(std::ceil(limit)) + 2;

  const Workspace workspace(m_confinement, invocation.files);
  const auto terminal =
      options.terminal ? std::make_unique<Terminal>(*options.terminal, invocation.input) : nullptr;
  Process process(m_confinement, workspace, launch, invocation.input, terminal.get());
  process.send(options.channel_input.value_or(""));
  Stop stop = terminal ? terminal->converse(process, allowance) : process.wait(allowance);
  if (stop == Stop::ended && workspace.exceeds(allowance.file_bytes)) {
    stop = Stop::files;
  }

  record_stop(m_timeouts, options.name, stop, allowance, process);
  if (stop != Stop::ended) {
    result.fault = limit_fault(stop, allowance, share);
  } else if (process.ending().signal != 0) {
    const bool merged = terminal && options.terminal->merges_errors;
    result.fault = crash_fault(process.ending().signal,
                               merged ? process.output() : process.errors(), m_limits);
  } else {
    result.run.files = workspace.files();
  }
  result.run.exit_code = process.ending().exit_code;
  result.run.output = std::move(process.output());
  result.run.errors = std::move(process.errors());
  result.channel = std::move(process.received());
  if (terminal) {
    result.typed_at = terminal->typed_at();
  }
  return result;
}

std::string show_command_line(const std::vector<std::string>& args) {
  std::string line = "./program";
  for (const std::string& arg : args) {
    line += ' ' + shell_word(arg);
  }
  return line;
}

}  // namespace gradekit
