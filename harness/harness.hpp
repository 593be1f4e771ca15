#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "harness/model/build.hpp"
#include "harness/model/outcome.hpp"
#include "harness/model/specification.hpp"
#include "harness/sandbox/confinement.hpp"
#include "harness/sdk/judge/job.hpp"

namespace gradekit {

struct HarnessOptions {
  std::string compiler;  ///< For submissions. If empty: $CXX, g++ or clang++
  std::vector<std::string> private_paths;
  int compile_jobs = 1;  ///< Compilers, and then judges, at work on one submission
  /// A set of library headers is precompiled once this many files have needed it. 0 for never.
  int precompile_after = 3;
  std::function<FileSet()> reference;  ///< Asked for only if a check calls the reference
};

/// The harness's one door: builds submissions for one assignment and runs its judge on them. Any
/// number of threads may share it. A fault of the assignment or the machine is thrown as an Error.
class Harness {
public:
  Harness(Specification specification, HarnessOptions options);
  ~Harness();

  const Confinement& confinement() const;
  /// "g++ 12.2.0"
  std::string compiler_name() const;

  /// Of the compiler and the judge.
  std::string digest() const;

  /// Builds the judge unless it is cached, and has it read the case files.
  const JudgeDescription& describe_judge() const;

  /// `files` are the student's own, without the course's.
  Build build(const FileSet& files) const;
  Build build(const FileSet& files, const TestSuite& tests) const;

  /// One outcome for each request, in order, with crashes located.
  std::vector<Outcome> run_checks(const Build& build, const std::vector<CheckRequest>& checks,
                                  std::uint64_t seed) const;
  /// Runs a gradekit::Task of the judge.
  std::string run_task(const std::string& name, const std::string& request,
                       const std::vector<Executable>& contestants, std::uint64_t seed) const;

  /// Turns each outcome's `stack` into the student's file and line.
  void locate_crashes(const Build& build, std::vector<Outcome>& outcomes) const;

  /// For a handout: a stripped judge that holds nothing of the `omitted` checks.
  std::string portable_judge(const std::vector<std::string>& omitted) const;
  /// For a handout: the reference as a stripped static program, if any check calls it.
  std::string portable_reference() const;

private:
  struct State;
  std::unique_ptr<State> m_state;
};

}  // namespace gradekit
