#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "harness/compile/compiler.hpp"
#include "harness/model/build.hpp"
#include "harness/sandbox/program_runner.hpp"
#include "harness/util/lazy.hpp"

namespace gradekit {

struct BuildOptions {
  Toolchain toolchain = find_toolchain("");
  std::vector<std::string> private_paths;  ///< What no submission may read
  int jobs = 1;  ///< Compilers, and then judges, at work on one submission
  /// A set of library headers is precompiled once this many files have needed it. 0 for never.
  int precompile_after = 3;
};

/// The compiler and the sandbox that all submissions to one assignment share, from any number of
/// threads. A fault of the assignment or the machine is thrown as an Error.
class BuildEnvironment {
public:
  BuildEnvironment(Specification specification, const BuildOptions& options);

  const Specification& specification() const { return m_specification; }
  const Confinement& confinement() const { return m_confinement; }
  const Compiler& compiler() const { return m_compiler; }
  const Toolchain& toolchain() const { return m_compiler.toolchain(); }
  int jobs() const { return m_jobs; }

  /// The same, but that it builds this variant. It lives as long as this one.
  const BuildEnvironment& in_variant(const Variant& variant) const;

  /// The methods that checks may call, so that one which is never defined can get a stand-in.
  void declare_methods(std::vector<DeclaredMethod> methods) { m_methods = std::move(methods); }

  /// `files` are the student's own, without the course's. `tests` take the adapter's place.
  Build build(const FileSet& files, const TestSuite* tests = nullptr) const;
  /// One `[[program]]`. With no name, the only program, without the adapter.
  Build build_program(const FileSet& files, const std::string& name) const;
  /// The reference as a stripped static program, which a handout can carry.
  Build build_portable_reference(const FileSet& files, const std::string& program = "") const;

  ProgramRunner runner(const Build& build, TimeoutBudget& timeouts) const;
  /// Turns each outcome's `stack` into the student's file and line.
  void locate_crashes(const Build& build, std::vector<Outcome>& outcomes) const;

private:
  BuildEnvironment(const BuildEnvironment& base, const Variant& variant);

  void require_working_compiler() const;
  void require_working_leak_check() const;
  Build build(const FileSet& files, const BuildRules& rules, const TestSuite* tests,
              const std::string& program) const;

  const BuildEnvironment& m_base;  ///< That of the usual variant, which may be this one
  Specification m_specification;
  Confinement m_confinement;
  int m_precompile_after;
  Compiler m_compiler;
  int m_jobs;
  std::vector<DeclaredMethod> m_methods;
  Lazy<bool> m_compiler_works;
  Lazy<bool> m_leak_check_works;
  mutable std::mutex m_mutex;
  mutable std::map<Variant, std::unique_ptr<const BuildEnvironment>> m_variants;
};

}  // namespace gradekit
