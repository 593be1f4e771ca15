#include "harness/sandbox/program_runner.hpp"

#include <cmath>

#include "harness/model/protocol.hpp"
#include "harness/sandbox/folder_setup.hpp"
#include "harness/sandbox/student_launch.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

Launch launch_for_run(const Executable& executable, const Limits& limits,
                      const Invocation& invocation, const RunOptions& options) {
  Launch launch = student_launch(executable, limits, options.chance);
  if (options.may_fork) {
    // A death test may start the program again by this name.
    launch.argv = {"/proc/self/exe"};
    launch.may_fork = launch.reads_all_of_proc = true;
  }
  launch.argv.insert(launch.argv.end(), invocation.args.begin(), invocation.args.end());
  if (executable.must_release_all) {
    // The runtime then names the roots from which memory may still be reached.
    launch.environment.insert(launch.environment.end(),
                              {std::string("LSAN_OPTIONS=") + protocol::release_options,
                               std::string(protocol::release_variable) + "=1"});
  }
  launch.has_channel = options.channel_input.has_value();
  launch.cpu_seconds = static_cast<int>(std::ceil(limits.program_cpu_seconds)) + 2;
  return launch;
}

void add_preload(const std::string& library, const Workspace& workspace, Launch& launch) {
  if (!library.empty()) {
    launch.environment.insert(launch.environment.end(),
                              {"LD_PRELOAD=" + library,
                               "GRADEKIT_WORKSPACE=" + fs::canonical(workspace.path()).string()});
  }
}

}  // namespace

ProgramRunner::ProgramRunner(Confinement confinement, Executable executable, Limits limits,
                             TimeoutBudget& timeouts)
    : m_confinement(std::move(confinement)),
      m_executable(std::move(executable)),
      m_limits(limits),
      m_timeouts(timeouts) {}

RunResult ProgramRunner::run(const Invocation& invocation, const RunOptions& options) const {
  RunResult result;
  if (!m_executable.has_main) {
    const std::string& why = m_executable.why_no_main;
    result.fault = {.cause = why.empty() ? FaultCause::no_main : FaultCause::not_built,
                    .details = why};
    return result;
  }
  Allowance allowance = student_allowance(m_limits, m_limits.program_cpu_seconds);
  m_timeouts.ration(allowance, m_limits, m_executable.path);
  Launch launch = launch_for_run(m_executable, m_limits, invocation, options);

  const Workspace workspace(m_confinement, invocation.files);
  add_preload(m_confinement.preload, workspace, launch);
  const FolderSetup& setup = options.setup;
  lay_out_folder(workspace, setup);
  if (!setup.command.empty()) {
    run_setup_command(m_confinement, workspace, setup.command, m_limits);
  }
  if (!setup.command.empty() || !setup.executables.empty()) {
    // To a barrier, running a file is reading it.
    launch.readable.push_back(workspace.path());
  }
  allowance.file_bytes += workspace.size();
  const auto terminal =
      options.terminal
          ? std::make_unique<Terminal>(*options.terminal, invocation.input, options.is_ready)
          : nullptr;
  Process process(m_confinement, workspace, launch, invocation.input, terminal.get());
  process.send(options.channel_input.value_or(""));
  Stop stop = terminal ? terminal->converse(process, allowance) : process.wait(allowance);
  // A program has not crashed if it is ended at a wait, or by a signal that it was meant to get.
  const bool was_waiting = stop == Stop::done;
  if (was_waiting) {
    process.finish();
    stop = Stop::ended;
  }
  const int signal = was_waiting ? 0 : process.ending().signal;
  const bool was_interrupted = terminal && terminal->has_sent(signal);
  if (stop == Stop::ended && workspace.exceeds(allowance.file_bytes)) {
    stop = Stop::files;
  }

  m_timeouts.record(stop, process, m_executable.path);
  if (stop == Stop::ended && !was_waiting) {
    require_sound_machine(launch, process, workspace);
  }
  const std::string& errors =
      terminal && options.terminal->merges_errors ? process.output() : process.errors();
  const bool child_crashed = m_limits.processes > 0 && !options.may_fork &&
                             !m_executable.variant.is_tolerant() && holds_sanitizer_report(errors);
  if (stop != Stop::ended) {
    result.fault = limit_fault(stop, allowance, process);
  } else if ((signal != 0 && !was_interrupted) || child_crashed) {
    result.fault = crash_fault(process, errors, m_limits);
  } else {
    result.run.files = workspace.files();
  }
  if (result.fault) {
    result.fault->is_c = m_executable.is_c;
    if (m_executable.must_release_all && is_leak(result.fault->cause)) {
      result.fault->details += result.fault->details.empty() ? "" : "\n";
      result.fault->details +=
          "This assignment wants all memory freed and all files closed before the program ends, "
          "even what a variable still holds.";
    }
  }
  constexpr int shells_code_for_signals = 128;
  result.run.exit_code =
      was_interrupted ? shells_code_for_signals + signal : process.ending().exit_code;
  result.run.output = std::move(process.output());
  result.run.errors = std::move(process.errors());
  remove_allocation_warnings(result.run.output);
  remove_allocation_warnings(result.run.errors);
  result.channel = std::move(process.received());
  if (terminal) {
    result.typed_at = terminal->typed_at();
  }
  return result;
}

}  // namespace gradekit
