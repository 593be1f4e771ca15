#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "grading/assignment/assignment.hpp"
#include "grading/googletest/test_checks.hpp"
#include "grading/intake/submission.hpp"
#include "grading/known_mistakes/signatures.hpp"
#include "grading/result/result.hpp"
#include "harness/harness.hpp"

namespace gradekit {

struct GraderOptions {
  std::string compiler;
  /// Beside the assignment and its reference, which are always closed: results and submissions.
  std::vector<std::string> private_paths;
  int compile_jobs = 1;
  int precompile_after = HarnessOptions().precompile_after;
};

struct Selection {
  std::optional<std::uint64_t> seed;  ///< Instead of the assignment's
  std::vector<std::string> only;      ///< Check ids, or groups such as "board". Empty for all
  std::string path;  ///< Of the submission, for the commands that a report suggests
};

/// In the rubric's order. Throws an Error for a name that matches no check.
std::vector<const Check*> selected_checks(const Assignment& assignment, const Selection& selection);

/// The command that runs just one check of this selection again.
std::string replay_command(const Assignment& assignment, const Selection& selection,
                           const std::string& id);

/// What running a submission showed, before any points are given.
struct Examination {
  Build build;
  std::vector<Outcome> outcomes;  ///< In the rubric's order. Empty if it did not build
};

/// Grades submissions to one assignment, from any number of threads.
class Grader {
public:
  /// Builds the judge if need be, and throws an Error if checks and rubric do not match.
  /// The assignment must outlive it.
  Grader(const Assignment& assignment, const GraderOptions& options);

  /// Never throws for a fault of the grader or a check: that is the status `grader_error`.
  /// The result is the instructor's, with hidden checks in full.
  Result grade(const Submission& submission, const Selection& selection = {}) const;

  /// Where all checks are GoogleTest's, it has built only if it does with some test file too:
  /// nothing else compiles a solution that is all headers.
  Build build(const FileSet& files) const;

  /// Throws an Error for those faults.
  Examination examine(const FileSet& files, const Selection& selection = {}) const;

  /// Of the checks, the compiler and gradekit. With a submission's, it says when a result holds.
  const std::string& digest() const { return m_digest; }

  /// Throws an Error, with the remedy, unless strangers' code can be kept from private files.
  void require_confinement() const;

  const Harness& harness() const { return m_harness; }

private:
  std::vector<Outcome> run(const FileSet& files, const Build& build,
                           const std::vector<const Check*>& checks, std::uint64_t seed) const;
  std::vector<Outcome> run_selection(const FileSet& files, const Build& build,
                                     const Selection& selection) const;
  void record(const Examination& examination, const Selection& selection, Result& result) const;
  void add_mistakes(const FileSet& files, const Examination& examination, Result& result) const;

  const Assignment& m_assignment;
  Harness m_harness;
  std::string m_digest;
  int m_compile_jobs;
  Signatures m_signatures;
  TestPlan m_test_plan;
};

/// Provenance::submission_digest.
std::string submission_digest(const Submission& submission);

}  // namespace gradekit
