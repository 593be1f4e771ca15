#pragma once

#include <optional>
#include <string>
#include <vector>

#include "grading/intake/submission.hpp"
#include "grading/known_mistakes/signatures.hpp"
#include "grading/pipeline/examination.hpp"
#include "grading/result/result.hpp"

namespace gradekit {

struct Graded {
  Result result;
  bool was_reused = false;
};

/// The one way from a submission to a Result: reuse, build, run, known mistakes, the reference's
/// gate and scoring. Any number of threads may share it.
class Pipeline {
public:
  /// Prepares each kind of check, and throws an Error if checks and rubric do not match.
  Pipeline(const Assignment& assignment, const BuildOptions& options);

  /// Runs nothing if one of the `earlier` results, which must be of the same selection, still
  /// holds. A fault of the grader, the machine or a check is never thrown: it is the status
  /// `grader_error`. The result is the instructor's, with hidden checks in full.
  Graded grade(const Submission& submission, const Selection& selection = {},
               std::vector<Result> earlier = {}) const;

  // The first steps alone, which do throw an Error for those faults. A submission that intake
  // refused has failed to build.
  Build build(const Submission& submission) const;
  Examination examine(const Submission& submission, const Selection& selection = {}) const;

  /// Throws an Error that names the first check of `selection` that the reference fails.
  void require_reference_to_pass(const Selection& selection = {}) const;
  /// Throws an Error, with the remedy, unless strangers' code can be kept from private files.
  void require_confinement() const;

  /// Of the checks, the compiler and gradekit. With a submission's, it says when a result holds.
  const std::string& digest() const { return m_digest; }
  const Assignment& assignment() const { return m_assignment; }
  const BuildEnvironment& environment() const { return m_environment; }
  /// A handout has none.
  const std::optional<Workbench>& reference() const { return m_reference; }

private:
  Result blank_result(const Submission& submission, const Selection& selection) const;
  void run(const Submission& submission, const Selection& selection, Result& result) const;
  void require_fair_failures(const Result& result, const Selection& selection) const;

  Assignment m_assignment;  ///< With its kinds prepared
  BuildEnvironment m_environment;
  std::optional<Workbench> m_reference;
  Signatures m_signatures;
  std::string m_digest;
};

}  // namespace gradekit
