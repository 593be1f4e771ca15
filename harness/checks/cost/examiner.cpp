#include "harness/checks/cost/examiner.hpp"

#include "harness/checks/cost/cost_finding.hpp"
#include "harness/model/failure_text.hpp"
#include "harness/util/digest.hpp"
#include "harness/workbench/programs.hpp"

namespace gradekit {
namespace {

std::string why_reference_misses(const CostRules& rules, const Measured& measured) {
  if (measured.verdict == CostVerdict::endless) {
    return "does too much work to be counted. Make the input smaller, or raise "
           "'program_cpu_seconds'";
  }
  return fmt::format(
      "grows {}, which is faster than {}. All that the program does is counted, reading the input "
      "and a driver's own work too. State a higher order, or mend the reference",
      growth_in_words(measured.fast_part->power, rules.grows->with), rules.grows->at_most);
}

Outcome steering_outcome(const std::string& id) {
  return {.id = id,
          .status = CheckStatus::failed,
          .finding = {"Your program gives orders to valgrind, so its work cannot be counted."},
          .needs_person = "The program holds a client request of valgrind's, which can hide work"};
}

}  // namespace

const Workbench& optimised_bench(const Workbench& submission) {
  return submission.in_variant({Instrumentation::optimised}, {});
}

CostExaminer::CostExaminer(std::string id, const CostRules& rules, fs::path valgrind,
                           const IoCheck& written)
    : m_id(std::move(id)),
      m_rules(rules),
      m_valgrind(std::move(valgrind)),
      m_io_rules(written.rules),
      m_runs(written.runs) {}

CostExaminer::CostExaminer(std::string id, const CostRules& rules, fs::path valgrind,
                           const GeneratedCheck& generated, std::uint64_t seed)
    : m_id(std::move(id)),
      m_rules(rules),
      m_valgrind(std::move(valgrind)),
      m_io_rules(generated.rules),
      m_generated(&generated) {
  for (Invocation& input : measured_inputs(rules, generated, m_id, seed)) {
    m_runs.emplace_back(generated.common).invocation = std::move(input);
  }
}

Baseline CostExaminer::measure_reference(const Workbench& reference) const {
  const Build& build = optimised_bench(reference).program(m_io_rules.program);
  if (!build.failure.empty()) {
    throw Error("the reference solution does not build, so its work cannot be counted. {}",
                failure_text(build));
  }
  const BuildEnvironment& environment = reference.environment();
  Baseline baseline;
  const Measured measured = measure_runs(
      m_rules, Counter(m_valgrind, environment, build, m_rules.measure),
      environment.specification().limits, m_runs, {},
      [&](const IoRun& run, const RunResult& result) {
        if (result.fault) {
          throw Error("{}: the reference {} on an input of the check '{}'.\n{}", m_rules.where,
                      result.fault->what(), m_id, show_whole_input(run.invocation));
        }
        if (m_generated != nullptr) {
          baseline.answers.push_back(m_generated->compared_part(result.run));
        }
        return true;
      });
  baseline.counts = measured.counts();
  if (measured.verdict != CostVerdict::within) {
    baseline.fault = fmt::format("in the check '{}', the reference {}", m_id,
                                 why_reference_misses(m_rules, measured));
  }
  return baseline;
}

std::vector<IoRun> CostExaminer::runs_with_answers(const Baseline& baseline) const {
  std::vector<IoRun> runs = m_runs;
  if (baseline.counts.size() != runs.size() ||
      (m_generated != nullptr && baseline.answers.size() != runs.size())) {
    throw Error("the handout's checks were changed, and no longer fit its recorded answers");
  }
  for (std::size_t i = 0; m_generated != nullptr && i < runs.size(); ++i) {
    runs[i] = m_generated->run_expecting(runs[i].invocation, baseline.answers[i]);
  }
  return runs;
}

// The usual build can tell more of a crash, and of a wrong answer that a memory error causes.
Outcome CostExaminer::explained(Outcome counted, const IoRun& run, const Workbench& submission,
                                RunContext& context) const {
  Outcome usual = examine_program(submission, m_id, m_io_rules, context, [&](Scorecard& card) {
    card.add_runs(
        1, [&](std::size_t) { return run; }, [](CheckStatus) { return false; });
    return card.outcome(1);
  });
  const bool is_only_slower =
      usual.status == CheckStatus::timed_out && counted.status != CheckStatus::timed_out;
  if (went_wrong(usual.status) && !is_leak(usual.cause) && !is_only_slower) {
    counted = std::move(usual);
  } else {
    counted.id = m_id;
    counted.finding.counterexample = show_inputs(run.invocation);
    if (usual.status == CheckStatus::passed) {
      counted.finding.advice =
          "This happens only when your code is compiled with -O2, as it is for counting. That is a "
          "sign of undefined behaviour, such as a variable that is read before it is set.";
    }
  }
  // A checker's part marks would otherwise be had without keeping to the cost.
  counted.share = 0;
  return counted;
}

Outcome CostExaminer::examine(const Workbench& submission, const Baseline& baseline,
                              RunContext& context) const {
  const Build& usual = submission.program(m_io_rules.program);
  const Build& build =
      usual.failure.empty() ? optimised_bench(submission).program(m_io_rules.program) : usual;
  if (!build.failure.empty()) {
    return unbuilt_outcome(m_id, build);
  }
  const BuildEnvironment& environment = submission.environment();
  const Counter counter(m_valgrind, environment, build, m_rules.measure);
  if (counter.steers_valgrind()) {
    return steering_outcome(m_id);
  }
  const std::vector<IoRun> runs = runs_with_answers(baseline);
  std::optional<Outcome> wrong;
  const Measured measured =
      measure_runs(m_rules, counter, environment.specification().limits, runs, baseline.counts,
                   [&](const IoRun& run, const RunResult& result) {
                     wrong = judge_run(run, result, m_io_rules.checker);
                     return !wrong;
                   });
  if (wrong) {
    return explained(std::move(*wrong), runs[measured.profiles.size() - 1], submission, context);
  }
  const bool passes = measured.verdict == CostVerdict::within;
  Outcome outcome{.id = m_id,
                  .status = passes ? CheckStatus::passed : CheckStatus::failed,
                  .share = passes ? 1.0 : 0.0,
                  .finding = describe_cost(m_rules, measured, baseline.counts),
                  .needs_person = usual.needs_person};
  if (!passes) {
    outcome.symptom = digest_of(
        measured.verdict, measured.fast_part ? growth_in_words(measured.fast_part->power, "") : "");
    add_hot_spot(outcome, m_rules, measured, environment, build);
  }
  return outcome;
}

}  // namespace gradekit
