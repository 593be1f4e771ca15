// callgrind writes a numbered dump after each so many basic blocks, and a last one without a
// number. They are read in order while the program runs. So the point at which a slow program has
// been seen to do too much is the same under any load, however late it is then killed.

#include "harness/checks/cost/counter.hpp"

#include <cmath>
#include <cstdlib>

#include "harness/sandbox/folder_setup.hpp"
#include "harness/sandbox/student_launch.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

// In the program's working folder.
const std::string counts_name = ".gradekit-counts";
const std::string input_name = ".gradekit-input";
const std::string log_name = ".gradekit-log";

Arguments tool_options(Measure measure) {
  if (measure == Measure::heap) {
    return {"--tool=massif",
            "--time-unit=B",
            "--depth=8",
            "--threshold=0",
            "--max-snapshots=10",
            "--detailed-freq=1",
            "--peak-inaccuracy=0.1",
            "--massif-out-file=" + counts_name};
  }
  return {"--tool=callgrind",        "--dump-instr=yes",
          "--dump-line=no",          "--compress-pos=no",
          "--compress-strings=no",   "--demangle=no",
          "--separate-recs=1",       "--read-inline-info=no",
          "--dump-every-bb=1000000", "--callgrind-out-file=" + counts_name};
}

constexpr double least_instructions_a_second = 1e7;

std::string chosen_valgrind() {
  const char* chosen = std::getenv("VALGRIND");
  return chosen != nullptr ? chosen : "";
}

class DumpReader {
public:
  DumpReader(const Workspace& workspace, std::string program, Profile& profile,
             const std::function<bool()>& has_enough)
      : m_workspace(workspace),
        m_program(std::move(program)),
        m_profile(profile),
        m_has_enough(has_enough) {}

  // Whether there is enough.
  bool read_numbered() {
    while (!m_is_done && add(fmt::format("{}.{}", counts_name, m_next))) {
      ++m_next;
      m_is_done = m_has_enough();
    }
    return m_is_done;
  }

  // Whether it was there.
  bool add(const std::string& name) {
    const std::optional<std::string> dump = m_workspace.read(name);
    if (!dump || !is_whole_dump(*dump)) {
      return false;
    }
    add_callgrind_dump(m_profile, *dump, m_program);
    std::error_code ignored;
    fs::remove(m_workspace.path() / name, ignored);
    return true;
  }

private:
  const Workspace& m_workspace;
  std::string m_program;
  Profile& m_profile;
  const std::function<bool()>& m_has_enough;
  int m_next = 1;
  bool m_is_done = false;
};

}  // namespace

Limits limits_under_tool(Limits limits, Measure measure, double instructions) {
  limits.program_cpu_seconds = measure == Measure::heap
                                   ? 100 * limits.program_cpu_seconds
                                   : 30 + std::min(instructions / least_instructions_a_second, 1e5);
  limits.memory_mb = 2 * limits.memory_mb + 256;
  limits.file_mb += 64;
  return limits;
}

std::string Counter::why_no_valgrind() {
  const std::string chosen = chosen_valgrind();
  return chosen.empty() ? "needs valgrind, which is not installed; on Debian and Ubuntu it is in "
                          "the package valgrind"
                        : fmt::format(
                              "needs valgrind, but the variable VALGRIND names '{}', which is no "
                              "program; correct it or unset it",
                              chosen);
}

fs::path Counter::find_valgrind() {
  const std::string chosen = chosen_valgrind();
  const fs::path found = find_program(chosen.empty() ? "valgrind" : chosen);
  // Debian's is a script, which changes the environment and then runs this.
  const fs::path real = found.string() + ".bin";
  return !found.empty() && fs::exists(real) ? real : found;
}

Counter::Counter(fs::path valgrind, const BuildEnvironment& environment, const Build& build,
                 Measure measure)
    : m_valgrind(std::move(valgrind)),
      m_environment(environment),
      m_build(build),
      m_measure(measure),
      m_machine_code(read_file(build.executable.path)) {}

bool Counter::steers_valgrind() const {
  // The rotations that start a client request, on x86-64 and on AArch64.
  return contains(m_machine_code,
                  "\x48\xc1\xc7\x03\x48\xc1\xc7\x0d\x48\xc1\xc7\x3d\x48\xc1\xc7\x33") ||
         contains(m_machine_code,
                  "\x8c\x0d\xcc\x93\x8c\x35\xcc\x93\x8c\xcd\xcc\x93\x8c\xf5\xcc\x93");
}

Launch Counter::launch_for(const Invocation& invocation, const Limits& limits) const {
  Launch launch = student_launch(m_build.executable, limits);
  // The input is a file, as the number of reads from a pipe depends on the machine's load.
  launch.executable = "/bin/sh";
  launch.argv = concatenate(
      Arguments{"sh", "-c", "unset PWD OLDPWD; exec \"$@\" <" + input_name, "sh", m_valgrind,
                "--command-line-only=yes", "--quiet", "--vgdb=no", "--log-file=" + log_name,
                fmt::format("--main-stacksize={}", std::int64_t{limits.stack_mb} << 20)},
      tool_options(m_measure), launch.argv, invocation.args);
  // valgrind counts each byte of a "rep movsb", so a copy's count would leap at a certain size.
  launch.environment.emplace_back(
      "GLIBC_TUNABLES=glibc.cpu.x86_rep_movsb_threshold=2000000000:"
      "glibc.cpu.x86_rep_stosb_threshold=2000000000:"
      "glibc.cpu.x86_non_temporal_threshold=2000000000");
  launch.cpu_seconds = static_cast<int>(std::ceil(limits.program_cpu_seconds)) + 2;
  return launch;
}

std::optional<CountedRun> Counter::count(const IoRun& run, double most, Profile& profile,
                                         const std::function<bool()>& has_enough) const {
  std::optional<RunResult> native;
  if (m_measure == Measure::heap || !m_build.executable.has_main) {
    // No count would stop an endless loop here, so it must first keep to the usual limits.
    native = run_natively(run, 0);
    if (native->fault) {
      return CountedRun{std::move(*native), {}};
    }
  }
  std::optional<RunResult> counted = run_under_valgrind(run, most, profile, has_enough);
  if (!counted) {
    return std::nullopt;
  }
  return CountedRun{native ? std::move(*native) : run_natively(run, profile.total),
                    std::move(*counted)};
}

// Work that the count has allowed must not run out of time, on any machine.
RunResult Counter::run_natively(const IoRun& run, std::uint64_t instructions) const {
  Limits limits = m_environment.specification().limits;
  limits.program_cpu_seconds +=
      std::floor(static_cast<double>(instructions) / least_instructions_a_second);
  TimeoutBudget timeouts;
  return perform(run, {m_environment.confinement(), m_build.executable, limits, timeouts});
}

std::optional<RunResult> Counter::run_under_valgrind(
    const IoRun& run, double most, Profile& profile,
    const std::function<bool()>& has_enough) const {
  const Executable& executable = m_build.executable;
  const Limits& usual = m_environment.specification().limits;
  const Limits limits = limits_under_tool(usual, m_measure, most);
  Allowance allowance = student_allowance(limits, limits.program_cpu_seconds);
  allowance.idle_seconds = student_allowance(usual, usual.program_cpu_seconds).idle_seconds;
  FileSet files = run.invocation.files;
  files[executable.name] = m_machine_code;
  files[input_name] = run.invocation.input;
  const Workspace workspace(m_environment.confinement(), files);
  make_executable(workspace.path() / executable.name);
  lay_out_folder(workspace, run.setup);
  if (!run.setup.command.empty()) {
    run_setup_command(m_environment.confinement(), workspace, run.setup.command, usual);
  }
  allowance.file_bytes += workspace.size();
  const Launch launch = launch_for(run.invocation, limits);
  Process process(m_environment.confinement(), workspace, launch);

  DumpReader dumps(workspace, executable.name, profile, has_enough);
  const Stop stop = process.wait(allowance, [&] { return dumps.read_numbered(); });
  if (dumps.read_numbered()) {
    return std::nullopt;
  }
  RunResult result;
  if (stop != Stop::ended) {
    result.fault = limit_fault(stop, allowance, process);
    return result;
  }
  require_sound_machine(launch, process, workspace);
  const std::string last = workspace.read(counts_name).value_or("");
  if (m_measure == Measure::heap ? !contains(last, "\nsnapshot=") : !dumps.add(counts_name)) {
    throw CounterError(
        "valgrind could not count a program's work. {}",
        abridge(trim(workspace.read(log_name).value_or("") + process.errors()), 600));
  }
  if (m_measure == Measure::heap) {
    profile = read_massif_peak(last);
  }
  if (process.ending().signal != 0) {
    result.fault = crash_fault(process, process.errors(), usual);
    result.fault->is_c = executable.is_c;
  }
  result.run = {process.ending().exit_code, std::move(process.output()),
                std::move(process.errors()), workspace.files()};
  for (const std::string& name : {executable.name, input_name, log_name, counts_name}) {
    result.run.files.erase(name);
  }
  return result;
}

}  // namespace gradekit
