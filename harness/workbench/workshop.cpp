#include "harness/workbench/workshop.hpp"

#include <algorithm>

#include "harness/compile/builder.hpp"
#include "harness/compile/cache.hpp"
#include "harness/compile/locator.hpp"
#include "harness/installation/installation.hpp"
#include "harness/model/failure_text.hpp"
#include "harness/source/test_frameworks.hpp"
#include "harness/util/error.hpp"
#include "harness/util/parallel.hpp"

namespace gradekit {
namespace {

Confinement confinement_for(const WorkshopOptions& options) {
  std::vector<std::string> closed = options.private_paths;
  closed.insert(closed.end(), {Cache::get().folder(), lib_folder() / "prebuilt"});
  return detect_confinement(closed, options.toolchain.prefix);
}

const ProgramRules* program_named(const BuildRules& rules, const std::string& name) {
  const auto found = std::ranges::find(rules.programs, name, &ProgramRules::name);
  return found == rules.programs.end() ? nullptr : &*found;
}

}  // namespace

Workshop::Workshop(Specification specification, const WorkshopOptions& options)
    : m_specification(std::move(specification)),
      m_confinement(confinement_for(options)),
      m_compiler(options.toolchain, m_confinement, m_specification, Flavour::sanitized,
                 options.precompile_after),
      m_jobs(options.jobs) {}

// Before a submission is blamed for anything, a trivial program must build and run.
void Workshop::require_working_compiler() const {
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

Build Workshop::build(const FileSet& files, const TestSuite* tests) const {
  return build(files, m_specification.build, tests, "");
}

Build Workshop::build_program(const FileSet& files, const std::string& name) const {
  BuildRules rules = m_specification.build;
  rules.interface_text.clear();
  return build(files, rules, nullptr, name);
}

Build Workshop::build(FileSet files, const BuildRules& rules, const TestSuite* tests,
                      const std::string& program) const {
  require_working_compiler();
  for (const fs::path tests : rules.student_tests) {
    std::erase_if(files, [&](const auto& file) {
      return fs::path(file.first).filename() == tests.filename();
    });
  }
  const std::vector<std::string> own_tests = remove_own_tests(files, rules.named_files());
  Build build = build_submission(
      m_compiler, {files, rules, tests, m_methods, m_jobs, program_named(rules, program),
                   m_specification.limits.processes > 0});
  build.executable.checks_leaks = build.executable.checks_leaks && needs_leak_check(files, tests);
  build.sources = std::make_shared<const FileSet>(std::move(files));
  for (const std::string& name : own_tests) {
    build.notes.push_back(name + " was left out: it holds tests.");
  }
  return build;
}

Build Workshop::build_portable_reference(const FileSet& files, const std::string& program) const {
  const Compiler portable(toolchain(), m_confinement, m_specification, Flavour::portable, 0);
  BuildRules rules = m_specification.build;
  rules.forbidden = rules.watched = {};
  Build build = build_submission(
      portable, {files, rules, nullptr, {}, default_jobs(), program_named(rules, program)});
  if (!build.failure.empty()) {
    const Diagnostic first =
        build.diagnostics.empty() ? Diagnostic{{}, build.failure} : build.diagnostics.front();
    throw Error("the reference solution does not build: {}", diagnostic_text(first));
  }
  return build;
}

ProgramRunner Workshop::runner(const Build& build, TimeoutBudget& timeouts) const {
  return {m_confinement, build.executable, m_specification.limits, timeouts};
}

void Workshop::locate_crashes(const Build& build, std::vector<Outcome>& outcomes) const {
  gradekit::locate_crashes(toolchain(), m_compiler.tools(), build, outcomes);
}

}  // namespace gradekit
