#pragma once

// Judging the runs of a student's program, whether they were written out or generated.

#include <functional>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "harness/checks/io/checker.hpp"
#include "harness/checks/io/io_run.hpp"
#include "harness/workbench/check_kind.hpp"

namespace gradekit {

/// What a check says for all of its runs together.
struct IoRules {
  IoRules(const Table& entry, const AssignmentFile& file);

  std::string digest() const;
  void prepare(const BuildEnvironment& environment);
  void write(const TomlWriter& entry, HandoutWriter& handout,
             const BuildEnvironment& environment) const;

  std::string program;   ///< For Workbench::program
  bool partial = false;  ///< Whether each run earns its share, or the worst one decides
  std::optional<Checker> checker;
  std::optional<Sanitizers> sanitizers;  ///< The check's, for the runs of the reference
};

/// Nothing if `result` is what the run expects.
std::optional<Outcome> judge_run(const IoRun& run, const RunResult& result,
                                 const std::optional<Checker>& checker);

struct FailedRun {
  IoRun run;
  Outcome outcome;
};

/// Does the runs of one check on one program, and adds up what they earn.
class Scorecard {
public:
  Scorecard(std::string id, const IoRules& rules, const BuildEnvironment& environment,
            const Build& build);
  Scorecard(const Scorecard&) = delete;
  Scorecard& operator=(const Scorecard&) = delete;

  /// Nothing if the run passes. It does not count.
  std::optional<FailedRun> attempt(const IoRun& run) const;
  /// Does the `count` runs that count, as long as `goes_on` after each one that fails.
  void add_runs(std::size_t count, const std::function<IoRun(std::size_t)>& run_at,
                const std::function<bool(CheckStatus)>& goes_on);
  TimeoutBudget& timeouts() { return m_timeouts; }

  /// The failure to be shown: of those that earned least, that with the least input.
  std::optional<FailedRun>& shown() { return m_shown; }
  /// `planned` runs, of which any that were not added count as failed.
  Outcome outcome(std::size_t planned) const;

private:
  /// A run that was cut short may be added again.
  CheckStatus add(std::size_t number, const IoRun& run);

  std::string m_id;
  const IoRules& m_rules;
  const Limits& m_limits;
  TimeoutBudget m_timeouts;
  ProgramRunner m_runner;
  std::optional<FailedRun> m_shown;
  std::map<std::size_t, std::string> m_symptoms;  ///< Of the runs that failed, by number
  std::set<OutputMismatch::Kind> m_mismatches;    ///< Of the runs that failed
  std::vector<RunRecord> m_records;               ///< Of the first few runs
  std::set<std::size_t> m_wrong_answers;          ///< The runs that ended and were wrong, by number
  std::optional<FailedRun> m_smallest_wrong;      ///< Of those
  std::size_t m_added = 0;
  double m_earned = 0;
  double m_least = 1;
};

/// What `examine` makes of the check's program, with any crash located, if that program builds.
Outcome examine_program(const Workbench& submission, const std::string& id, const IoRules& rules,
                        RunContext& context, const std::function<Outcome(Scorecard&)>& examine);

/// For CheckKind::repeat.
std::optional<RepeatedRun> repeat_run(const Workbench& submission, const std::string& request);

/// For CheckKind::builds. `checks` is a map from ids to what has `rules`.
template <class Checks>
std::vector<Build> programs_of(const Workbench& submission, RubricItems items,
                               const Checks& checks) {
  std::vector<Build> builds;
  for (const RubricItem& item : items) {
    builds.push_back(submission.program(checks.at(item.id).rules.program));
  }
  return builds;
}

}  // namespace gradekit
