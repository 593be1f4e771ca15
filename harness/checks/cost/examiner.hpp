#pragma once

#include "harness/checks/cost/cost_check.hpp"
#include "harness/checks/io/io_runs.hpp"

namespace gradekit {

/// What the reference does on a check's runs. A handout carries this in place of its program.
struct Baseline {
  std::uint64_t seed = 0;
  std::vector<std::uint64_t> counts;
  std::vector<ProgramRun> answers;  ///< Only to generated inputs
  std::string fault;                ///< Why the assignment is in error, or empty
};

/// The same files, built as their work is counted.
const Workbench& optimised_bench(const Workbench& submission);

/// One check of cost, with its inputs. What it is given must outlive it.
class CostExaminer {
public:
  CostExaminer(std::string id, const CostRules& rules, fs::path valgrind, const IoCheck& written);
  CostExaminer(std::string id, const CostRules& rules, fs::path valgrind,
               const GeneratedCheck& generated, std::uint64_t seed);

  Baseline measure_reference(const Workbench& reference) const;
  Outcome examine(const Workbench& submission, const Baseline& baseline, RunContext& context) const;
  /// What the sanitizers find on the same runs, whose overall count was `amount`.
  std::optional<Outcome> examine_sanitized(const Workbench& submission, std::uint64_t amount,
                                           RunContext& context) const;

private:
  std::optional<FailedRun> first_finding(const Workbench& bench, std::uint64_t amount) const;
  std::vector<IoRun> runs_with_answers(const Baseline& baseline) const;
  Outcome explained(Outcome counted, const IoRun& run, const Workbench& submission,
                    RunContext& context) const;

  std::string m_id;
  const CostRules& m_rules;
  fs::path m_valgrind;
  const IoRules& m_io_rules;
  const GeneratedCheck* m_generated = nullptr;
  std::vector<IoRun> m_runs;
};

}  // namespace gradekit
