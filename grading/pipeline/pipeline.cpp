#include "grading/pipeline/pipeline.hpp"

#include <algorithm>

#include "grading/known_mistakes/causes.hpp"
#include "grading/known_mistakes/recognition.hpp"
#include "grading/pipeline/evidence.hpp"
#include "grading/pipeline/hidden_checks.hpp"
#include "grading/pipeline/other_versions.hpp"
#include "grading/pipeline/reference_gate.hpp"
#include "grading/result/printable.hpp"
#include "grading/result/scoring.hpp"
#include "harness/installation/installation.hpp"
#include "harness/util/digest.hpp"
#include "harness/util/error.hpp"

namespace gradekit {
namespace {

BuildOptions closing_assignment(BuildOptions options, const Assignment& assignment) {
  options.private_paths.insert(options.private_paths.end(),
                               {assignment.home.folder, assignment.reference});
  return options;
}

bool still_holds(const Result& earlier, const Provenance& now) {
  return earlier.status != ResultStatus::grader_error &&
         earlier.provenance.submission_digest == now.submission_digest &&
         earlier.provenance.grader_digest == now.grader_digest;
}

// With the known mistakes and the causes that `signatures` find among them.
std::vector<CheckResult> explained_checks(const Assignment& assignment,
                                          const Signatures& signatures, const Workbench& workbench,
                                          const Selection& selection,
                                          const std::vector<Outcome>& outcomes) {
  // These runs only choose an explanation, which needs other fillings only if a failure did.
  const bool trusts_passes = std::ranges::none_of(
      outcomes, [](const Outcome& one) { return one.reproducer.variant.chooses_fillings(); });
  const Rerun rerun = [&](const std::vector<std::string>& ids, std::uint64_t seed) {
    return run_checks(assignment, workbench,
                      {.seed = seed, .only = ids, .trusts_passes = trusts_passes});
  };
  auto mistakes = name_mistakes(signatures, assignment.checks, outcomes,
                                selection.seed.value_or(assignment.seed), rerun);
  auto causes = find_causes(signatures, assignment.checks, outcomes, mistakes);
  const FunctionDigests functions = std::ranges::any_of(outcomes, went_wrong, &Outcome::status)
                                        ? digests_of_functions(workbench.files())
                                        : FunctionDigests();
  std::vector<CheckResult> checks;
  for (const Outcome& outcome : outcomes) {
    CheckResult& check = checks.emplace_back(CheckResult{outcome.id});
    check.status = outcome.status;
    check.share = outcome.share;
    check.finding = outcome.finding;
    check.symptom = outcome.symptom;
    check.needs_person = outcome.needs_person;
    check.mistake = mistakes[outcome.id];
    check.follows = causes[outcome.id];
    check.not_started = is_not_started(signatures, outcome, functions);
    if (outcome.status != CheckStatus::passed && !is_undecided(outcome.status)) {
      check.replay = replay_command(assignment, selection, outcome.id);
    }
  }
  return checks;
}

}  // namespace

Pipeline::Pipeline(const Assignment& assignment, const BuildOptions& options)
    : m_assignment(assignment),
      m_environment(assignment.specification, closing_assignment(options, assignment)),
      m_signatures(read_signatures(assignment)) {
  if (!assignment.is_handout) {
    m_reference.emplace(m_environment, received_reference(assignment));
  }
  m_assignment.change_kinds(
      [&](CheckKind& kind) { kind.prepare(m_environment, m_reference ? &*m_reference : nullptr); });
  m_digest = digest_of(assignment.digest, m_assignment.digest_of_kinds(),
                       m_environment.toolchain().identity, gradekit_build_id());
}

void Pipeline::require_confinement() const {
  if (const std::string weakness = confinement_weakness(m_environment.confinement());
      !weakness.empty()) {
    throw Error(
        "refusing to run other people's code: {}\nTo take that risk, add --allow-unconfined.",
        weakness);
  }
}

void Pipeline::require_reference_to_pass(const Selection& selection) const {
  if (m_assignment.reference_must_pass) {
    require_to_pass(*m_reference, m_assignment, selection, m_digest);
  }
}

Build Pipeline::build(const Submission& submission) const {
  if (!submission.refusal.empty()) {
    return {submission.refusal};
  }
  return build_for_checks(m_assignment, Workbench(m_environment, submission.files), {});
}

Examination Pipeline::examine(const Submission& submission, const Selection& selection) const {
  if (!submission.refusal.empty()) {
    return {{submission.refusal}};
  }
  return examine_on(m_assignment, Workbench(m_environment, submission.files), selection);
}

Graded Pipeline::grade(const Submission& submission, const Selection& selection,
                       std::vector<Result> earlier) const {
  const Result blank = blank_result(submission, selection);
  const auto reusable = std::ranges::find_if(
      earlier, [&](const Result& result) { return still_holds(result, blank.provenance); });
  Graded graded = reusable != earlier.end() ? Graded{std::move(*reusable), true} : Graded{blank};
  try {
    if (!graded.was_reused) {
      run(submission, selection, graded.result);
    }
    require_fair_failures(graded.result, selection);
  } catch (const std::exception& error) {
    graded = {blank};
    graded.result.status = ResultStatus::grader_error;
    graded.result.message = error.what();
  }
  graded.result.sources = submission.files;
  make_printable(graded.result);
  apply_rubric(graded.result, m_assignment);
  return graded;
}

Result Pipeline::blank_result(const Submission& submission, const Selection& selection) const {
  Result result;
  result.notes = submission.notes;
  result.root = submission.root;
  result.provenance = {
      selection.seed.value_or(m_assignment.seed),
      m_environment.toolchain().name,
      std::string(gradekit_version()),
      digest_of(submission.files, submission.notes, submission.refusal, submission.root),
      m_assignment.digest,
      m_digest,
      barrier_names(m_environment.confinement())};
  for (const RubricItem& check : selected_checks(m_assignment, selection)) {
    result.checks.push_back({check.id});
  }
  return result;
}

void Pipeline::run(const Submission& submission, const Selection& selection, Result& result) const {
  if (!submission.refusal.empty()) {
    result.status = ResultStatus::refused;
    result.message = submission.refusal;
    return;
  }
  const Workbench workbench(m_environment, submission.files);
  const SplitExamination examination = examine_public_first(m_assignment, workbench, selection);
  const Build& build = examination.build;
  result.status = build.failure.empty() ? ResultStatus::graded : ResultStatus::build_failed;
  result.message = build.failure;
  result.diagnostics = build.diagnostics;
  result.warnings = build.warnings;
  result.notes.insert(result.notes.end(), build.notes.begin(), build.notes.end());

  const auto explain = [&](const Assignment& rubric, const Signatures& signatures,
                           const std::vector<Outcome>& outcomes) {
    return explained_checks(rubric, signatures, workbench, selection, outcomes);
  };
  for (CheckResult& check : explain(m_assignment, m_signatures, examination.outcomes)) {
    *std::ranges::find(result.checks, check.id, &CheckResult::id) = std::move(check);
  }
  if (!examination.public_outcomes.empty()) {
    result.without_hidden =
        explain(without_hidden_checks(m_assignment), public_signatures(m_signatures, m_assignment),
                examination.public_outcomes);
  }
  std::erase_if(result.without_hidden, [&](const CheckResult& alone) {
    const CheckResult& check = *std::ranges::find(result.checks, alone.id, &CheckResult::id);
    return std::tie(alone.status, alone.share, alone.mistake, alone.follows) ==
               std::tie(check.status, check.share, check.mistake, check.follows) &&
           digest_of(alone.finding) == digest_of(check.finding);
  });
  add_evidence(result, m_assignment, workbench, selection, examination);
  const FileSet no_files;
  try_other_versions(result, m_assignment, workbench, selection,
                     m_reference ? m_reference->files() : no_files);
}

// No check takes points unless the reference passes it.
void Pipeline::require_fair_failures(const Result& result, const Selection& selection) const {
  Selection failed{selection.seed};
  for (const CheckResult& check : result.checks) {
    if (went_wrong(check.status)) {
      failed.only.push_back(check.id);
    }
  }
  // Checking the reference itself is how an instructor sees why it fails.
  std::error_code ignored;
  if (!failed.only.empty() && !fs::equivalent(selection.path, m_assignment.reference, ignored)) {
    require_reference_to_pass(failed);
  }
}

}  // namespace gradekit
