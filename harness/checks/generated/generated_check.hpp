#pragma once

#include "harness/checks/generated/description.hpp"
#include "harness/checks/generated/reference_answers.hpp"
#include "harness/checks/io/io_check.hpp"

namespace gradekit {

/// The inputs that are drawn and then left out.
struct Discard {
  bool failures = false;         ///< Those on which the reference crashes or exits with an error
  std::optional<int> exit_code;  ///< Those on which it exits with this code
  /// A handout lists the trials that are left out at its own seed, as it may not be able to tell.
  std::optional<std::uint64_t> listed_seed;
  std::set<int> listed;

  bool is_wanted() const { return failures || exit_code; }
};

struct GeneratedCheck {
  IoRules rules;
  Description description;
  /// What its runs share. The reference fills in `output`, and the `errors` and `writes` given
  /// here.
  IoRun common;
  bool has_exit_code = false;  ///< Otherwise a run must succeed or fail as the reference does
  int trials = 0;
  std::string where;                 ///< "file:line", for errors
  std::vector<Invocation> examples;  ///< Tried before the trials
  Discard discard;

  /// The run that must do on `input` what the reference did.
  IoRun run_expecting(const Invocation& input, const ProgramRun& answer) const;
  /// What a handout keeps of an answer: the rest might tell how the reference works.
  ProgramRun compared_part(ProgramRun answer) const;
};

/// Throws an Error with the smallest input that it finds, if the reference fails on a trial.
Outcome run_generated_check(const GeneratedCheck& check, const std::string& id,
                            const ReferenceAnswers& reference, const Workbench& submission,
                            RunContext& context);

/// The numbers of the trials that this seed leaves out. Throws likewise.
std::set<int> discarded_trials(const GeneratedCheck& check, const std::string& id,
                               const ReferenceAnswers& reference, std::uint64_t seed);

/// The reference's answers to the trials of this seed, and to smaller inputs. Throws likewise.
RecordedRuns record_generated_check(const GeneratedCheck& check, const std::string& id,
                                    const ReferenceAnswers& reference, std::uint64_t seed);

}  // namespace gradekit
