#include "harness/checks/cost/examiner.hpp"

#include <algorithm>

#include "harness/checks/cost/cost_finding.hpp"
#include "harness/checks/io/io_reproducer.hpp"
#include "harness/model/failure_text.hpp"
#include "harness/util/digest.hpp"
#include "harness/util/text.hpp"
#include "harness/workbench/programs.hpp"

namespace gradekit {
namespace {

std::string why_reference_misses(const CostRules& rules, const Measured& measured) {
  if (measured.verdict == CostVerdict::endless) {
    return "does too much work to be counted. Make the input smaller, or raise "
           "'program_cpu_seconds'";
  }
  if (measured.verdict == CostVerdict::uncounted) {
    return "does not reach its end under valgrind, so its work cannot be counted. valgrind lacks "
           "some instructions, and its long double has only 64 bits";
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

Outcome uncounted_outcome(const std::string& id) {
  return {
      .id = id,
      .status = CheckStatus::failed,
      .finding = {.message = "Your program answers rightly, but does not reach its end under "
                             "valgrind, so its work cannot be counted.",
                  .advice =
                      "valgrind lacks some instructions, and its long double has only 64 bits."},
      .needs_person =
          "The program is right natively and fails under valgrind, so its cost is unknown"};
}

// Why the count may not be that of the work which the program does natively, or nothing.
std::string doubt_about_count(const CostRules& rules, const Measured& measured,
                              const Baseline& baseline, const FileSet& files) {
  if (measured.was_stopped && std::ranges::any_of(files, [](const auto& file) {
        return contains(file.second, "long double");
      })) {
    return "The program was stopped under valgrind, where a loop that needs all the precision of "
           "long double never ends";
  }
  if (measured.verdict == CostVerdict::within && measured.answers_differ &&
      overall(rules.measure, measured.counts()) < overall(rules.measure, baseline.counts) / 2) {
    return "Under valgrind the program gives another answer at a low cost, so it may skip its work "
           "there";
  }
  return "";
}

// The sanitizers' own needs can break a limit, or have an allocation refused, which leaves a null
// pointer. Leaks are left to other checks, which confirm them.
bool is_programs_own_error(const Fault& fault) {
  return fault.memory_error && !is_leak(fault.cause) &&
         fault.cause != FaultCause::invalid_pointer && fault.cause != FaultCause::undefined_pointer;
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
  } else if (const auto found = first_finding(reference.with_sanitizers(m_io_rules.sanitizers),
                                              overall(m_rules.measure, baseline.counts))) {
    // An error in a driver would otherwise cost every student the check.
    baseline.fault = fmt::format(
        "in the check '{}', the sanitizers stop the reference: \"{}\" Mend it, or give the check "
        "sanitizers = \"none\".\n{}",
        m_id, found->outcome.finding.message, show_whole_input(found->run.invocation));
  }
  return baseline;
}

std::optional<FailedRun> CostExaminer::first_finding(const Workbench& bench,
                                                     std::uint64_t amount) const {
  const Build& build = bench.program(m_io_rules.program);
  if (!build.failure.empty()) {
    return std::nullopt;
  }
  const BuildEnvironment& environment = bench.environment();
  Limits limits = limits_under_tool(environment.specification().limits, m_rules.measure,
                                    static_cast<double>(amount));
  limits.stack_mb *= 4;  // Sanitized frames are larger
  TimeoutBudget timeouts;
  const ProgramRunner runner(environment.confinement(), build.executable, limits, timeouts);
  for (const IoRun& run : m_runs) {
    const RunResult result = perform(run, runner);
    if (result.fault && is_programs_own_error(*result.fault)) {
      Outcome outcome = outcome_of(*result.fault, "the program");
      outcome.id = m_id;
      outcome.symptom = digest_of(run.invocation, outcome.symptom, result.fault->kind());
      outcome.finding.call = show_call(m_io_rules.program, run);
      outcome.finding.counterexample = show_inputs(run.invocation);
      outcome.reproducer = reproducer_of(run, m_io_rules, result);
      return FailedRun{run, std::move(outcome)};
    }
  }
  return std::nullopt;
}

std::optional<Outcome> CostExaminer::examine_sanitized(const Workbench& submission,
                                                       std::uint64_t amount,
                                                       RunContext& context) const {
  const std::optional<FailedRun> found = first_finding(submission, amount);
  if (!found) {
    return std::nullopt;
  }
  return examine_program(submission, m_id, m_io_rules, context,
                         [&](Scorecard&) { return found->outcome; });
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
  if (measured.verdict == CostVerdict::uncounted) {
    return examine_sanitized(submission, overall(m_rules.measure, measured.counts()), context)
        .value_or(uncounted_outcome(m_id));
  }
  const bool passes = measured.verdict == CostVerdict::within;
  Outcome outcome{.id = m_id,
                  .status = passes ? CheckStatus::passed : CheckStatus::failed,
                  .share = passes ? 1.0 : 0.0,
                  .finding = describe_cost(m_rules, measured, baseline.counts),
                  .needs_person = usual.needs_person};
  if (outcome.needs_person.empty()) {
    outcome.needs_person = doubt_about_count(m_rules, measured, baseline, submission.files());
  }
  if (!passes) {
    outcome.symptom = digest_of(
        measured.verdict, measured.fast_part ? growth_in_words(measured.fast_part->power, "") : "");
    add_hot_spot(outcome, m_rules, measured, environment, build);
  }
  return outcome;
}

}  // namespace gradekit
