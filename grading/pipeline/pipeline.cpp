#include "grading/pipeline/pipeline.hpp"

#include <algorithm>
#include <set>

#include "grading/known_mistakes/recognition.hpp"
#include "grading/result/printable.hpp"
#include "grading/result/scoring.hpp"
#include "harness/installation/installation.hpp"
#include "harness/util/digest.hpp"
#include "harness/util/encoding.hpp"
#include "harness/util/error.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

using Checks = std::vector<const Check*>;

HarnessOptions harness_options(const Assignment& assignment, const GraderOptions& options) {
  HarnessOptions harness{options.compiler, options.private_paths, options.compile_jobs,
                         options.precompile_after};
  harness.private_paths.insert(harness.private_paths.end(),
                               {assignment.file.parent_path(), assignment.reference});
  harness.reference = [&assignment] { return solution_files(assignment, assignment.reference); };
  return harness;
}

void match_rubric(const Assignment& assignment, const std::vector<DefinedCheck>& defined) {
  std::vector<std::string> unlisted;
  for (const DefinedCheck& check : defined) {
    if (std::ranges::count(assignment.checks, check.id, &Check::id) == 0) {
      unlisted.push_back(check.id);
    }
  }
  for (const Check& check : assignment.checks) {
    if (check.kind == Check::Kind::calls &&
        std::ranges::count(defined, check.id, &DefinedCheck::id) == 0) {
      const std::string meant = closest_word(check.id, unlisted);
      throw Error("{}: the rubric entry '{}' has no check: no source defines TEST({}){}",
                  check.where, check.id, replace_all(check.id, ".", ", "),
                  meant.empty() ? "" : "; did you mean '" + meant + "'?");
    }
  }
  if (!unlisted.empty() && !assignment.is_handout) {
    const Location& place = std::ranges::find(defined, unlisted[0], &DefinedCheck::id)->location;
    throw Error("{}:{}: the check '{}' has no rubric entry: add a [[check]] with that id to {}",
                (assignment.specification.judge.folder / place.file).lexically_normal().string(),
                place.line, unlisted[0], assignment.file.string());
  }
}

// A check depends only on checks above it, so one pass upwards finds them all.
Checks with_prerequisites(const Assignment& assignment, const Checks& wanted) {
  std::set<std::string> ids;
  for (const Check* check : wanted) {
    ids.insert(check->id);
  }
  Checks all;
  for (auto check = assignment.checks.rbegin(); check != assignment.checks.rend(); ++check) {
    if (ids.contains(check->id)) {
      ids.insert(check->depends_on.begin(), check->depends_on.end());
      all.insert(all.begin(), &*check);
    }
  }
  return all;
}

void skip_if_pointless(const Check& check, Outcome& outcome, const std::vector<Outcome>& all) {
  for (const std::string& id : check.depends_on) {
    if (std::ranges::find(all, id, &Outcome::id)->status != CheckStatus::passed) {
      outcome = {
          check.id, CheckStatus::skipped, 0, {fmt::format("It counts only once {} passes.", id)}};
      return;
    }
  }
  if (check.extra_credit && outcome.missing && outcome.share == 0) {
    outcome.status = CheckStatus::skipped;
  }
}

}  // namespace

std::string replay_command(const Assignment& assignment, const Selection& selection,
                           const std::string& id) {
  std::vector<std::string> words;
  if (!selection.path.empty() && selection.path != ".") {
    words.push_back(selection.path);
  }
  if (!assignment.is_handout) {
    words.insert(words.end(), {"--assignment", assignment.argument});
  }
  words.insert(words.end(), {"--only", id});
  if (selection.seed && *selection.seed != assignment.seed) {
    words.insert(words.end(), {"--seed", std::to_string(*selection.seed)});
  }
  std::string command = assignment.is_handout ? "./check" : "gradekit check";
  for (const std::string& word : words) {
    command += ' ' + shell_word(word);
  }
  return printable_line(command);
}

std::vector<const Check*> selected_checks(const Assignment& assignment,
                                          const Selection& selection) {
  const auto is_named = [](const Check& check, const std::string& name) {
    return check.id == name || check.id.starts_with(name + '.');
  };
  for (const std::string& name : selection.only) {
    if (std::ranges::none_of(assignment.checks,
                             [&](const Check& check) { return is_named(check, name); })) {
      throw Error(no_such_check(assignment.checks, name));
    }
  }
  Checks checks;
  for (const Check& check : assignment.checks) {
    if (selection.only.empty() || std::ranges::any_of(selection.only, [&](const auto& name) {
          return is_named(check, name);
        })) {
      checks.push_back(&check);
    }
  }
  return checks;
}

std::string submission_digest(const Submission& submission) {
  return digest_of(submission);
}

Grader::Grader(const Assignment& assignment, const GraderOptions& options)
    : m_assignment(assignment),
      m_harness(assignment.specification, harness_options(assignment, options)),
      m_digest(digest_of(assignment.digest, m_harness.digest(), gradekit_build_id())),
      m_compile_jobs(options.compile_jobs),
      m_signatures(read_signatures(assignment)),
      m_test_plan(assignment, m_harness, options.compile_jobs) {
  match_rubric(assignment, m_harness.describe_judge().checks);
}

void Grader::require_confinement() const {
  if (const std::string weakness = confinement_weakness(m_harness.confinement());
      !weakness.empty()) {
    throw Error(
        "refusing to run other people's code: {}\nTo take that risk, add --allow-unconfined.",
        weakness);
  }
}

std::vector<Outcome> Grader::run(const FileSet& files, const Build& build, const Checks& checks,
                                 std::uint64_t seed) const {
  std::vector<CheckRequest> requests;
  for (const Check* check : checks) {
    if (check->kind == Check::Kind::calls) {
      requests.push_back({check->id, check->hidden});
    }
  }
  std::vector<Outcome> outcomes = m_harness.run_checks(build, requests, seed);
  TimeoutBudget timeouts;
  const ProgramRunner program(m_harness.confinement(), build.executable,
                              m_assignment.specification.limits, timeouts);
  for (const Check* check : checks) {
    if (check->kind == Check::Kind::input_output) {
      outcomes.push_back(run_io_check(check->id, check->runs, program));
    }
  }
  m_harness.locate_crashes(build, outcomes);
  const TestChecks tests(m_assignment, m_harness, m_test_plan, files, checks, m_compile_jobs);
  for (const Check* check : checks) {
    if (check->kind == Check::Kind::googletest) {
      outcomes.push_back(tests.run(*check, seed, timeouts));
    }
    Outcome& outcome = *std::ranges::find(outcomes, check->id, &Outcome::id);
    if (check->kind != Check::Kind::calls && !check->partial && outcome.share < 1) {
      outcome.share = 0;
    }
  }
  return outcomes;
}

std::vector<Outcome> Grader::run_selection(const FileSet& files, const Build& build,
                                           const Selection& selection) const {
  const Checks wanted = selected_checks(m_assignment, selection);
  const Checks needed = with_prerequisites(m_assignment, wanted);
  std::vector<Outcome> outcomes =
      run(files, build, needed, selection.seed.value_or(m_assignment.seed));
  std::vector<Outcome> selected;
  for (const Check* check : needed) {
    Outcome& outcome = *std::ranges::find(outcomes, check->id, &Outcome::id);
    skip_if_pointless(*check, outcome, outcomes);
    if (std::ranges::count(wanted, check) > 0) {
      selected.push_back(outcome);
    }
  }
  return selected;
}

Build Grader::build(const FileSet& files) const {
  Build alone = m_harness.build(files);
  const auto is_test = [](const Check& check) { return check.kind == Check::Kind::googletest; };
  if (!alone.failure.empty() || !std::ranges::all_of(m_assignment.checks, is_test)) {
    return alone;
  }
  std::optional<Build> failed;
  for (const TestFile& file : m_test_plan.files()) {
    const TestProgram program(m_harness, m_assignment.specification,
                              m_assignment.googletest.framework, file, files);
    if (program.has_built()) {
      return alone;
    }
    if (!failed && !file.hidden) {
      failed = program.first_build();
    }
  }
  return failed.value_or(alone);
}

Examination Grader::examine(const FileSet& files, const Selection& selection) const {
  Examination examination{m_harness.build(files)};
  if (examination.build.failure.empty()) {
    examination.outcomes = run_selection(files, examination.build, selection);
  }
  const std::vector<Outcome>& outcomes = examination.outcomes;
  if (std::ranges::any_of(outcomes, &Outcome::missing) &&
      std::ranges::all_of(outcomes, [](const Outcome& outcome) { return outcome.share == 0; })) {
    if (Build with_tests = build(files); !with_tests.failure.empty()) {
      return {std::move(with_tests)};
    }
  }
  return examination;
}

Result Grader::grade(const Submission& submission, const Selection& selection) const {
  Result result;
  result.notes = submission.notes;
  result.root = submission.root;
  result.provenance = {selection.seed.value_or(m_assignment.seed),
                       m_harness.compiler_name(),
                       std::string(gradekit_version()),
                       submission_digest(submission),
                       m_assignment.digest,
                       m_digest,
                       barrier_names(m_harness.confinement())};
  for (const Check* check : selected_checks(m_assignment, selection)) {
    result.checks.push_back({check->id});
  }
  if (!submission.refusal.empty()) {
    result.status = ResultStatus::refused;
    result.message = submission.refusal;
  } else {
    try {
      const Examination examination = examine(submission.files, selection);
      record(examination, selection, result);
      add_mistakes(submission.files, examination, result);
    } catch (const std::exception& error) {
      result.status = ResultStatus::grader_error;
      result.message = error.what();
    }
  }
  make_printable(result);
  apply_rubric(result, m_assignment);
  return result;
}

void Grader::add_mistakes(const FileSet& files, const Examination& examination,
                          Result& result) const {
  const Rerun rerun = [&](const std::vector<std::string>& ids, std::uint64_t seed) {
    return run_selection(files, examination.build, {seed, ids});
  };
  for (const auto& [id, words] :
       name_mistakes(m_signatures, m_assignment.checks, examination.outcomes,
                     result.provenance.seed, rerun)) {
    std::ranges::find(result.checks, id, &CheckResult::id)->mistake = words;
  }
}

void Grader::record(const Examination& examination, const Selection& selection,
                    Result& result) const {
  const Build& build = examination.build;
  result.status = build.failure.empty() ? ResultStatus::graded : ResultStatus::build_failed;
  result.message = build.failure;
  result.diagnostics = build.diagnostics;
  result.notes.insert(result.notes.end(), build.notes.begin(), build.notes.end());
  for (const Outcome& outcome : examination.outcomes) {
    CheckResult& check = *std::ranges::find(result.checks, outcome.id, &CheckResult::id);
    check.status = outcome.status;
    check.share = outcome.share;
    check.finding = outcome.finding;
    if (outcome.status != CheckStatus::passed) {
      check.replay = replay_command(m_assignment, selection, outcome.id);
    }
  }
}

}  // namespace gradekit
