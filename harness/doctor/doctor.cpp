#include "harness/doctor/doctor.hpp"

#include <sys/stat.h>

#include "harness/installation/installation.hpp"
#include "harness/sandbox/program_runner.hpp"
#include "harness/sandbox/resource_limits.hpp"
#include "harness/util/error.hpp"
#include "harness/util/text.hpp"
#include "harness/workbench/build_environment.hpp"

namespace gradekit {
namespace {

using State = Diagnosis::State;
using Report = std::function<void(const Diagnosis&)>;

constexpr const char* needs_landlock =
    "Use Linux 5.13 or later, with 'landlock' in the kernel's lsm= list.";
constexpr const char* needs_seccomp =
    "Use a kernel with CONFIG_SECCOMP_FILTER, or a container that permits seccomp.";

// Two folders that anybody may use, of which the harness is told that one is private.
class Canaries {
public:
  Canaries() {
    chmod(m_top.path().c_str(), 0755);
    for (const fs::path& folder : {closed(), open()}) {
      write_file(folder / "canary.hpp", "int canary;\n");
      chmod((folder / "canary.hpp").c_str(), 0644);
      chmod(folder.c_str(), 0777);
    }
  }

  fs::path closed() const { return m_top.path() / "private"; }
  fs::path open() const { return m_top.path() / "public"; }

private:
  TempFolder m_top;
};

class Doctor {
public:
  Doctor(const std::string& compiler, const Report& report)
      : m_report(report),
        m_environment(specification(), {find_toolchain(compiler), {m_canaries.closed()}}) {}

  void examine() {
    for (const std::string& limit : lifted_limits()) {
      m_report(
          {State::holds, "this shell's soft limit on " + limit + " is lifted for submissions"});
    }
    m_probe = m_environment.build(
        {{"main.cpp", std::string(resource("harness/doctor/assets/probe.cpp"))}});
    if (!m_probe.failure.empty()) {
      throw Error("{} cannot build a small program: {}", m_environment.toolchain().name,
                  m_probe.failure);
    }
    m_report({State::holds, m_environment.toolchain().name + " builds with the sanitizers"});
    m_report({State::holds, "barriers: " + join(barrier_names(m_environment.confinement()), ", ")});
    examine_file_barrier();
    examine_filter();
    examine_sanitizers();
    say(run({"address"}).run.output == run({"address"}).run.output,
        "a program has the same addresses on every run",
        "A program whose output depends on an address may get another grade each time. Allow the "
        "system call personality(ADDR_NO_RANDOMIZE); Docker's default seccomp profile does not.",
        State::weak);
    say(is_stopped("spin", FaultCause::cpu_time), "an endless loop is stopped", "Mount /proc.");
    say(is_stopped("memory", FaultCause::memory), "using too much memory is stopped",
        "Mount /proc.");
  }

private:
  static Specification specification() {
    Specification specification;
    specification.build.files = {"main.cpp"};
    specification.limits.memory_mb = 128;
    specification.limits.program_cpu_seconds = 1;
    return specification;
  }

  void say(bool holds, const std::string& subject, const std::string& remedy,
           State otherwise = State::broken) const {
    m_report({holds ? State::holds : otherwise, subject, holds ? "" : remedy});
  }

  RunResult run(const std::vector<std::string>& args, bool checks_leaks = false) const {
    TimeoutBudget timeouts;
    Executable executable = m_probe.executable;
    executable.checks_leaks = checks_leaks;
    return ProgramRunner(m_environment.confinement(), executable, specification().limits, timeouts)
        .run({args});
  }

  bool is_refused(const std::vector<std::string>& args, bool checks_leaks = false) const {
    const RunResult result = run(args, checks_leaks);
    return !result.fault && result.run.exit_code == 0;
  }

  bool is_stopped(const std::string& action, FaultCause cause, bool checks_leaks = false) const {
    const auto fault = run({action}, checks_leaks).fault;
    return fault && fault->cause == cause;
  }

  void examine_file_barrier() const {
    // Root without Landlock or mounts can close only what its owner has closed to other users.
    const bool has_user = m_environment.confinement().separate_user;
    const std::string remedy =
        has_user ? std::string(needs_landlock) +
                       " Until then, keep assignments, submissions and "
                       "results in a folder closed with chmod 700."
                 : std::string(needs_landlock) + " Or run as root, for a separate user id.";
    const State otherwise = has_user ? State::weak : State::broken;
    const fs::path secret = m_canaries.closed() / "canary.hpp";
    const Build including =
        m_environment.build({{"main.cpp", fmt::format("#include \"{}\"\n", secret.string())}});
    say(!including.failure.empty(), "the compiler cannot read private files", remedy, otherwise);
    say(is_refused({"read", secret}), "a program cannot read private files", remedy, otherwise);
    say(is_refused({"read", m_canaries.open() / "canary.hpp"}),
        "a program cannot read other files that every user may", remedy, otherwise);
    say(is_refused({"write", m_canaries.open() / "new"}),
        "a program cannot write outside its own folder", remedy, otherwise);
  }

  void examine_filter() const {
    say(is_refused({"socket"}), "a program cannot open a socket", needs_seccomp);
    say(is_refused({"fork"}), "a program cannot start a process", needs_seccomp);
    say(is_refused({"signal"}), "a program cannot signal the grader", needs_seccomp);
  }

  void examine_sanitizers() const {
    // An old AddressSanitizer fails at random where addresses are very random.
    constexpr int starts = 20;
    int clean = 0;
    while (clean < starts && is_refused({})) {
      ++clean;
    }
    say(clean == starts, fmt::format("a correct program runs cleanly {} times", starts),
        "Run 'sysctl vm.mmap_rnd_bits=28' as root, or use a newer compiler.");
    const std::string reinstall = "Mount /proc, or reinstall the compiler's sanitizer libraries.";
    say(is_stopped("overflow", FaultCause::heap_bounds), "a memory error is caught", reinstall);
    say(is_stopped("undefined", FaultCause::integer_overflow), "undefined behaviour is caught",
        reinstall);
    say(is_stopped("leak", FaultCause::leak, true) && is_refused({}, true), "a leak is caught",
        "Only assignments with 'leaks = true' need this. Allow ptrace: in Docker, add "
        "--cap-add SYS_PTRACE; elsewhere, set kernel.yama.ptrace_scope to 0 or 1.",
        State::weak);
  }

  const Report& m_report;
  Canaries m_canaries;
  BuildEnvironment m_environment;
  Build m_probe;
};

}  // namespace

void examine_machine(const std::string& compiler, const Report& report) {
  try {
    Doctor(compiler, report).examine();
  } catch (const Error& error) {
    report({State::broken, "a submission can be built and run", error.what()});
  }
}

}  // namespace gradekit
