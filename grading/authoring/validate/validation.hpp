#pragma once

#include <functional>
#include <string>
#include <vector>

#include "grading/authoring/validate/samples.hpp"
#include "grading/pipeline/pipeline.hpp"

namespace gradekit {

/// One sample, graded at one seed.
struct SampleRun {
  const Sample* sample = nullptr;
  std::uint64_t seed = 0;
  Examination examination;
  Result result;     ///< Only its points are filled in
  std::string flaw;  ///< What this shows to be wrong with the rubric, or empty
  /// A mistake's symptoms in its `caught_by` checks. Empty for one that a second run did not
  /// repeat.
  std::map<std::string, std::string> symptoms;
  std::string why_unnamed;  ///< Empty if the mistake is named
};

/// A run for each sample at the assignment's seed, and for the reference at the next ones too, up
/// to `seeds` in all. The samples must outlive the runs.
std::vector<SampleRun> plan_runs(const Assignment& assignment, const std::vector<Sample>& samples,
                                 int seeds);

/// Grades and judges each. If the reference does not build, the other runs are dropped.
void run_samples(const Assignment& assignment, const Pipeline& pipeline,
                 std::vector<SampleRun>& runs, int jobs, const std::function<void()>& after_each);

/// Whether it neither passed nor waits to be marked by hand.
bool falls_short(const Outcome& outcome);
/// Of the checks that it got wrong.
std::vector<std::string> failed_ids(const SampleRun& run);

/// Why this grade is not what its sample should get. Empty if it is.
std::string find_flaw(const SampleRun& run, const Assignment& assignment);

}  // namespace gradekit
