#include "harness/checks/generated/reference_answers.hpp"

#include "harness/checks/io/checker.hpp"
#include "harness/installation/installation.hpp"
#include "harness/toolchain/cache.hpp"
#include "harness/util/digest.hpp"
#include "harness/util/error.hpp"

namespace gradekit {
namespace {

struct StoredAnswer {
  ProgramRun run;
  std::optional<Fault> fault;
};

// It takes a broken limit past the cache, as the next run may keep to it.
struct ReferenceFailed : std::exception {
  explicit ReferenceFailed(Fault how) : fault(std::move(how)) {}
  Fault fault;
};

}  // namespace

bool is_rejection(const Fault& fault) {
  using enum FaultCause;
  const FaultCause cause = fault.cause;
  return fault.status() == CheckStatus::crashed &&
         (fault.memory_error || cause == assertion || cause == abort || cause == exception ||
          cause == division_by_zero || cause == invalid_pointer);
}

ReferenceAnswers::ReferenceAnswers(const Workbench& reference, std::string program)
    : m_environment(reference.environment()),
      m_reference(&reference),
      m_program(std::move(program)),
      m_digest(digest_of(reference.files(), m_program, m_environment.specification(),
                         m_environment.toolchain().identity, gradekit_build_id())) {}

ReferenceAnswers::ReferenceAnswers(const BuildEnvironment& environment, const std::string& program,
                                   const std::string& machine_code)
    : m_environment(environment), m_digest(digest_of(machine_code, program, gradekit_build_id())) {
  m_carried.executable = carried_program(machine_code);
  if (!program.empty()) {
    m_carried.executable.name = program;
  }
}

ReferenceAnswers::ReferenceAnswers(const BuildEnvironment& environment, RecordedRuns recorded)
    : m_environment(environment), m_recorded(std::move(recorded)) {}

const Build& ReferenceAnswers::build() const {
  const Build& build = m_reference == nullptr ? m_carried : m_reference->program(m_program);
  if (!build.failure.empty()) {
    throw Error(
        "the reference solution does not build, so generated input has no expected output. {}",
        build.failure);
  }
  return build;
}

std::variant<ProgramRun, Fault> ReferenceAnswers::ask(const IoRun& run,
                                                      TimeoutBudget& timeouts) const {
  if (m_recorded) {
    const auto found = m_recorded->answers.find(digest_of(run.invocation));
    if (found == m_recorded->answers.end()) {
      throw Error("the handout's checks were changed, and no longer fit its recorded answers");
    }
    return found->second;
  }
  const std::string key = "answer-" + digest_of(m_digest, run.invocation, run.terminal, run.setup,
                                                names_of(run.writes));
  try {
    auto stored = wire::decode<StoredAnswer>(read_file(Cache::get().find_or_make(key, [&] {
      RunResult result = perform(run, m_environment.runner(build(), timeouts));
      if (result.fault && !is_rejection(*result.fault)) {
        throw ReferenceFailed(*result.fault);
      }
      std::erase_if(result.run.files,
                    [&](const auto& file) { return !run.writes.contains(file.first); });
      return wire::encode(StoredAnswer{result.run, result.fault});
    })));
    if (stored.fault) {
      return *stored.fault;
    }
    return stored.run;
  } catch (const ReferenceFailed& failed) {
    return failed.fault;
  }
}

std::string ReferenceAnswers::explain(const Fault& fault) const {
  if (fault.is_missing()) {
    return "cannot run (" + fault.what() + ')';
  }
  std::vector<Outcome> outcomes = {outcome_of(fault, "")};
  if (m_reference != nullptr) {
    m_environment.locate_crashes(build(), outcomes);
  }
  const Location& place = outcomes.front().finding.location;
  return fault.what() + (place.line > 0 ? fmt::format(" at {}:{}", place.file, place.line) : "");
}

std::string ReferenceAnswers::machine_code() const {
  return read_file(
      m_environment.build_portable_reference(m_reference->files(), m_program).executable.path);
}

}  // namespace gradekit
