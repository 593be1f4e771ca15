#pragma once

#include "harness/checks/generated/description.hpp"
#include "harness/checks/generated/reference_answers.hpp"
#include "harness/checks/io/io_check.hpp"

namespace gradekit {

struct GeneratedCheck {
  IoRules rules;
  Description description;
  /// What its runs share. The reference fills in `output`, and the `errors` and `writes` given
  /// here.
  IoRun common;
  bool has_exit_code = false;  ///< Otherwise a run must succeed or fail as the reference does
  int trials = 0;
  std::string where;  ///< "file:line", for errors
};

/// Throws an Error with the smallest input that it finds, if the reference fails on a trial.
Outcome run_generated_check(const GeneratedCheck& check, const std::string& id,
                            const ReferenceAnswers& reference, const Workbench& submission,
                            RunContext& context);

/// The reference's answers to the trials of this seed, and to smaller inputs. Throws likewise.
RecordedRuns record_generated_check(const GeneratedCheck& check, const std::string& id,
                                    const ReferenceAnswers& reference, std::uint64_t seed);

}  // namespace gradekit
