#include "harness/workbench/build_environment.hpp"

#include <algorithm>

#include "harness/compile/builder.hpp"
#include "harness/installation/installation.hpp"
#include "harness/locate/locator.hpp"
#include "harness/model/failure_text.hpp"
#include "harness/toolchain/cache.hpp"
#include "harness/util/error.hpp"
#include "harness/workbench/command_program.hpp"
#include "harness/workbench/command_tools.hpp"

namespace gradekit {
namespace {

Confinement confinement_for(const BuildOptions& options) {
  std::vector<std::string> closed = options.private_paths;
  closed.insert(closed.end(), {Cache::get().folder(), lib_folder() / "prebuilt"});
  return detect_confinement(closed, options.toolchain.prefix);
}

const ProgramRules* program_named(const BuildRules& rules, const std::string& name) {
  const auto found = std::ranges::find(rules.programs, name, &ProgramRules::name);
  return found == rules.programs.end() ? nullptr : &*found;
}

Specification specification_for(const Variant& variant, Specification specification) {
  BuildRules& rules = specification.build;
  if (variant != Variant{.sanitizers = variant.sanitizers}) {
    // A check's first build has already found what is forbidden.
    rules.forbidden = rules.watched = {};
  }
  rules.sanitizers =
      variant.takes_sanitizers() ? variant.sanitizers.value_or(rules.sanitizers) : Sanitizers::none;
  if (variant.instrumentation == Instrumentation::traced &&
      rules.sanitizers == Sanitizers::thread) {
    rules.sanitizers = Sanitizers::none;
  }
  if (variant.keeps_variables || variant.instrumentation == Instrumentation::coverage) {
    // The usual variant has kept to the limits, and this one is slower.
    Limits& limits = specification.limits;
    for (double* seconds : {&limits.cpu_seconds, &limits.program_cpu_seconds,
                            &limits.check_cpu_seconds, &limits.wall_seconds}) {
      *seconds *= 8;
    }
  }
  return specification;
}

}  // namespace

BuildEnvironment::BuildEnvironment(Specification specification, const BuildOptions& options)
    : m_base(*this),
      m_specification(std::move(specification)),
      m_confinement(confinement_for(options)),
      m_precompile_after(options.precompile_after),
      m_compiler(options.toolchain, m_confinement, m_specification, {}, m_precompile_after),
      m_jobs(options.jobs) {}

BuildEnvironment::BuildEnvironment(const BuildEnvironment& base, const Variant& variant)
    : m_base(base),
      m_specification(specification_for(variant, base.m_specification)),
      m_confinement(base.m_confinement),
      m_precompile_after(base.m_precompile_after),
      m_compiler(base.toolchain(), m_confinement, m_specification, variant, m_precompile_after),
      m_jobs(base.m_jobs) {}

const BuildEnvironment& BuildEnvironment::in_variant(const Variant& variant) const {
  if (variant == Variant()) {
    return m_base;
  }
  const std::lock_guard lock(m_base.m_mutex);
  auto& made = m_base.m_variants[variant];
  if (!made) {
    made.reset(new BuildEnvironment(m_base, variant));
  }
  return *made;
}

// Before a submission is blamed for anything, a trivial program must build and run.
void BuildEnvironment::require_working_compiler() const {
  m_compiler_works.get([this] {
    const Build build = check_compiler(m_compiler);
    TimeoutBudget timeouts;
    const RunResult result = runner(build, timeouts).run({});
    if (result.fault || result.run.exit_code != 0) {
      throw Error("a trivial program built by {} does not run.\n{}", toolchain().name,
                  result.fault ? "It " + result.fault->what() : result.run.errors);
    }
    return true;
  });
}

void BuildEnvironment::require_working_leak_check() const {
  m_leak_check_works.get([this] {
    Build build = check_compiler(m_compiler);
    build.executable.checks_leaks = true;
    TimeoutBudget timeouts;
    if (runner(build, timeouts).run({}).fault) {
      throw Error("leaks cannot be looked for on this machine; 'gradekit doctor' has the remedy");
    }
    return true;
  });
}

Build BuildEnvironment::build(const FileSet& files, const TestSuite* tests) const {
  return build(files, m_specification.build, tests, "");
}

Build BuildEnvironment::build_program(const FileSet& files, const std::string& name) const {
  BuildRules rules = m_specification.build;
  rules.interface_text.clear();
  return build(files, rules, nullptr, name);
}

Build BuildEnvironment::build(const FileSet& files, const BuildRules& rules, const TestSuite* tests,
                              const std::string& program) const {
  const Variant& variant = m_compiler.variant();
  const BuildEnvironment& tried = variant.sanitizers ? *this : m_base;
  tried.require_working_compiler();
  const ProgramRules* named = program_named(rules, program);
  Build build = named != nullptr && !named->command.empty()
                    ? build_by_command(*this, files, *named)
                    : build_submission(m_compiler, {files, rules, tests, m_base.m_methods, m_jobs,
                                                    named, m_specification.limits.processes > 0,
                                                    m_specification.interface});
  if (build.failure.empty() && build.executable.variant != variant) {
    BuildRules unsanitized = rules;
    unsanitized.sanitizers = Sanitizers::none;
    build = in_variant(build.executable.variant).build(files, unsanitized, tests, program);
    build.has_own_allocator = true;
    build.notes.emplace_back(
        "The program has its own malloc or free, so it ran without sanitizers.");
    if (rules.leaks != LeakRule::none) {
      build.needs_person =
          "The program has its own allocator, so no memory error or leak could be found.";
    }
  }
  if (build.executable.checks_leaks) {
    tried.require_working_leak_check();
  }
  build.sources = std::make_shared<const FileSet>(files);
  return build;
}

Build BuildEnvironment::build_portable_reference(const FileSet& files,
                                                 const std::string& program) const {
  const BuildEnvironment& portable = in_variant({Instrumentation::portable});
  Build build = portable.build(files, portable.m_specification.build, nullptr, program);
  if (!build.failure.empty()) {
    const Diagnostic first =
        build.diagnostics.empty() ? Diagnostic{{}, build.failure} : build.diagnostics.front();
    throw Error("the reference solution does not build: {}", diagnostic_text(first));
  }
  return build;
}

ProgramRunner BuildEnvironment::runner(const Build& build, TimeoutBudget& timeouts) const {
  Confinement confinement = m_confinement;
  if (m_specification.limits.processes > 0) {
    confinement.preload = program_preload(*this);
    confinement.readable_paths.push_back(confinement.preload);
  }
  return {std::move(confinement), build.executable, m_specification.limits, timeouts};
}

void BuildEnvironment::locate_crashes(const Build& build, std::vector<Outcome>& outcomes) const {
  gradekit::locate_crashes(toolchain(), m_compiler.binutils(), build, outcomes);
}

}  // namespace gradekit
