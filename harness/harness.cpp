#include "harness/harness.hpp"

#include <algorithm>
#include <mutex>
#include <utility>

#include "harness/checks/calls/judge_builder.hpp"
#include "harness/checks/calls/judge_client.hpp"
#include "harness/checks/unit/test_file.hpp"
#include "harness/compile/builder.hpp"
#include "harness/compile/cache.hpp"
#include "harness/compile/locator.hpp"
#include "harness/installation/installation.hpp"
#include "harness/model/failure_text.hpp"
#include "harness/sandbox/program_runner.hpp"
#include "harness/util/digest.hpp"
#include "harness/util/error.hpp"
#include "harness/util/parallel.hpp"

namespace gradekit {
namespace {

// Made on first use, by one thread. If making it throws, the next user tries again.
template <class Value>
class Lazy {
public:
  template <class Make>
  const Value& get(const Make& make) {
    const std::lock_guard lock(m_mutex);
    if (!m_value) {
      m_value.emplace(make());
    }
    return *m_value;
  }

private:
  std::mutex m_mutex;
  std::optional<Value> m_value;
};

Confinement confinement_for(const HarnessOptions& options, const Toolchain& toolchain) {
  std::vector<std::string> closed = options.private_paths;
  closed.insert(closed.end(), {Cache::get().folder(), lib_folder() / "prebuilt"});
  return detect_confinement(closed, toolchain.prefix);
}

}  // namespace

struct Harness::State {
  Specification specification;
  HarnessOptions options;
  Toolchain toolchain = find_toolchain(options.compiler);
  Confinement confinement = confinement_for(options, toolchain);
  Compiler compiler{toolchain, confinement, specification, Flavour::sanitized,
                    options.precompile_after};
  Lazy<fs::path> judge_path;
  Lazy<JudgeDescription> description;
  Lazy<Build> reference;
  Lazy<bool> compiler_works;

  bool has_judge() const {
    return !specification.judge.sources.empty() || !specification.judge.prebuilt_judge.empty();
  }

  const fs::path& judge() {
    return judge_path.get([this] { return find_or_build_judge(specification.judge); });
  }

  Job job(Job::Kind kind, std::uint64_t seed) const {
    return {kind, specification.judge.cases, confinement, specification.limits, seed};
  }

  const JudgeDescription& describe() {
    return description.get([this] {
      return has_judge() ? ask_judge(judge(), job(Job::Kind::describe, 0)).description
                         : JudgeDescription{};
    });
  }

  // Built one way for every use, so that a handout's public checks score as the instructor's do.
  Executable reference_program() {
    if (!describe().uses_reference) {
      return {};
    }
    if (const fs::path& prebuilt = specification.judge.prebuilt_reference; !prebuilt.empty()) {
      return {prebuilt, true};
    }
    return reference
        .get([this] {
          const Compiler portable(toolchain, confinement, specification, Flavour::portable, 0);
          const FileSet files = options.reference();
          BuildRules rules = specification.build;
          rules.forbidden_headers = rules.forbidden_symbols = {};
          Build build = build_submission(portable, {files, rules, nullptr, {}, default_jobs()});
          if (!build.failure.empty()) {
            const Diagnostic first = build.diagnostics.empty() ? Diagnostic{{}, build.failure}
                                                               : build.diagnostics.front();
            throw Error("the reference solution does not build: {}", diagnostic_text(first));
          }
          return build;
        })
        .executable;
  }

  JudgeAnswer ask(Job request) {
    request.reference = reference_program();
    return ask_judge(judge(), request, describe().checks, specification.judge.folder);
  }

  // Before a submission is blamed for anything, a trivial program must build and run.
  void require_working_compiler() {
    compiler_works.get([this] {
      const Build build = check_compiler(compiler);
      TimeoutBudget timeouts;
      const RunResult result =
          ProgramRunner(confinement, build.executable, specification.limits, timeouts).run({});
      if (result.fault || result.run.exit_code != 0) {
        throw Error("a trivial program built by {} does not run; see 'gradekit doctor'.\n{}",
                    toolchain.name, result.fault ? "It " + result.fault->what : result.run.errors);
      }
      return true;
    });
  }

  Build build(const FileSet& files, const TestSuite* tests) {
    require_working_compiler();
    FileSet solution = files;
    const std::vector<std::string> own_tests = remove_own_tests(solution, specification.build);
    Build build = build_submission(
        compiler, {solution, specification.build, tests, describe().methods, options.compile_jobs});
    for (const std::string& name : own_tests) {
      build.notes.push_back(name + " was left out: it holds tests.");
    }
    return build;
  }
};

Harness::Harness(Specification specification, HarnessOptions options)
    : m_state(new State{std::move(specification), std::move(options)}) {}

Harness::~Harness() = default;

const Confinement& Harness::confinement() const {
  return m_state->confinement;
}

std::string Harness::compiler_name() const {
  return m_state->toolchain.name;
}

std::string Harness::digest() const {
  return digest_of(m_state->toolchain.identity,
                   m_state->has_judge() ? judge_key(m_state->specification.judge) : "");
}

const JudgeDescription& Harness::describe_judge() const {
  return m_state->describe();
}

Build Harness::build(const FileSet& files) const {
  return m_state->build(files, nullptr);
}

Build Harness::build(const FileSet& files, const TestSuite& tests) const {
  return m_state->build(files, &tests);
}

std::vector<Outcome> Harness::run_checks(const Build& build,
                                         const std::vector<CheckRequest>& checks,
                                         std::uint64_t seed) const {
  // Checks know nothing of each other, so they are dealt out in turn. Each judge waits out hangs
  // for itself, which is why there are only a few.
  constexpr int most_judges = 4;
  const int jobs = std::clamp(m_state->options.compile_jobs, 1, most_judges);
  const std::size_t judges = std::min(checks.size(), static_cast<std::size_t>(jobs));
  std::vector<Outcome> outcomes(checks.size());
  parallel_for(judges, jobs, [&](std::size_t first) {
    Job job = m_state->job(Job::Kind::check, seed);
    job.programs = {build.executable};
    for (std::size_t i = first; i < checks.size(); i += judges) {
      job.checks.push_back(checks[i]);
    }
    std::size_t place = first;
    for (Outcome& outcome : m_state->ask(std::move(job)).outcomes) {
      outcomes[std::exchange(place, place + judges)] = std::move(outcome);
    }
  });
  for (Outcome& outcome : outcomes) {
    outcome.symptom = outcome.symptom.empty() ? "" : digest_of(outcome.symptom);
  }
  locate_crashes(build, outcomes);
  return outcomes;
}

std::string Harness::run_task(const std::string& name, const std::string& request,
                              const std::vector<Executable>& contestants,
                              std::uint64_t seed) const {
  Job job = m_state->job(Job::Kind::task, seed);
  job.programs = contestants;
  job.task = name;
  job.task_request = request;
  return m_state->ask(std::move(job)).task_answer;
}

void Harness::locate_crashes(const Build& build, std::vector<Outcome>& outcomes) const {
  gradekit::locate_crashes(m_state->toolchain, m_state->compiler.tools(), build, outcomes);
}

std::string Harness::portable_judge(const std::vector<std::string>& omitted) const {
  if (!m_state->has_judge()) {
    return "";
  }
  const auto& defined = describe_judge().checks;
  const auto is_omitted = [&](const DefinedCheck& check) {
    return std::ranges::count(omitted, check.id) > 0;
  };
  const JudgeRules& rules = m_state->specification.judge;
  const fs::path judge =
      std::ranges::none_of(defined, is_omitted)
          ? m_state->judge()
          : Cache::get().find_or_make("judge-" + digest_of(judge_key(rules), omitted),
                                      [&] { return build_public_judge(rules, defined, omitted); });

  // Only a plain TEST can be left out of a file that stays, so ask what is really there.
  Job job = m_state->job(Job::Kind::describe, 0);
  std::erase_if(job.cases, [](const CaseFile& file) { return file.hidden; });
  for (const DefinedCheck& check : ask_judge(judge, job).description.checks) {
    if (is_omitted(check)) {
      throw Error(
          "{}:{}: the hidden check {} would reach students; move it to a file that has no "
          "public check",
          (rules.folder / check.location.file).string(), check.location.line, check.id);
    }
  }
  std::string bytes = read_file(judge);
  keep_public_judge(bytes);
  return bytes;
}

std::string Harness::portable_reference() const {
  const Executable reference = m_state->reference_program();
  return reference.path.empty() ? "" : read_file(reference.path);
}

}  // namespace gradekit
