#include "grading/pipeline/examination.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "harness/compile/roles.hpp"
#include "harness/source/file_kinds.hpp"

namespace gradekit {
namespace {

void add_remarks(Build& build, const Build& other) {
  const auto key = [](const LineNote& note) {
    return std::tie(note.location.file, note.location.line, note.message);
  };
  for (const LineNote& warning : other.warnings) {
    if (std::ranges::count(build.warnings, key(warning), key) == 0) {
      build.warnings.push_back(warning);
    }
  }
  for (const std::string& note : other.notes) {
    if (std::ranges::count(build.notes, note) == 0) {
      build.notes.push_back(note);
    }
  }
}

// A file that one program needs is not left out, although another does without it.
void note_files_left_out(Build& build, const std::vector<Build>& builds) {
  std::map<std::string, std::string> left_out;
  for (const Build& one : builds) {
    left_out.insert(one.left_out.begin(), one.left_out.end());
  }
  for (const Build& one : builds) {
    for (const std::string& path : one.linked_sources) {
      left_out.erase(path);
    }
  }
  for (const auto& [path, why] : left_out) {
    build.notes.push_back(fmt::format("{} was left out of the build: {}.", path, why));
  }
}

std::vector<RubricItem> public_checks(std::vector<RubricItem> checks) {
  std::erase_if(checks, [](const RubricItem& check) { return check.hidden; });
  return checks;
}

bool has_solution(const Assignment& assignment, const Workbench& submission) {
  return std::ranges::any_of(
      files_in_roles(submission.files(), assignment.specification.build, {Role::solution}),
      [](const auto& file) { return is_source_name(file.first); });
}

void review(const Assignment& assignment, const CheckRunner& runner, RubricItems checks,
            std::vector<Outcome>& outcomes) {
  const std::vector<RubricItem> items = runner.about(Aspect::behaviour, checks);
  const auto outcome_of = [&](const std::string& id) -> Outcome& {
    return *std::ranges::find(outcomes, id, &Outcome::id);
  };
  std::vector<Outcome> reviewed;
  std::ranges::transform(items, std::back_inserter(reviewed), outcome_of, &RubricItem::id);
  for (const auto& kind : assignment.kinds) {
    kind->review(runner, items, reviewed);
  }
  for (const Outcome& outcome : reviewed) {
    outcome_of(outcome.id) = outcome;
  }
}

}  // namespace

void skip_if_pointless(const RubricItem& check, Outcome& outcome, const std::vector<Outcome>& all) {
  for (const std::string& id : check.depends_on) {
    // One that cannot be checked on this machine has not failed.
    const CheckStatus status = std::ranges::find(all, id, &Outcome::id)->status;
    if (status != CheckStatus::passed && status != CheckStatus::not_checked) {
      outcome = {
          check.id, CheckStatus::skipped, 0, {fmt::format("It counts only once {} passes.", id)}};
      return;
    }
  }
  if (check.extra_credit && outcome.missing && outcome.share == 0) {
    outcome.status = CheckStatus::skipped;
  }
}

CheckRunner runner_for(const Assignment& assignment, const Workbench& submission,
                       const Selection& selection) {
  return {submission,
          assignment.checks,
          assignment.kind_of_check,
          {.seed = selection.seed.value_or(assignment.seed),
           .verdicts_only = selection.verdicts_only,
           .reproduce = selection.reproduce,
           .trusts_passes = selection.trusts_passes}};
}

Build build_for_checks(const Assignment& assignment, const Workbench& submission,
                       const Selection& selection) {
  const CheckRunner runner = runner_for(assignment, submission, selection);
  // An assignment may ask only for tests.
  if (runner.about(Aspect::other).size() == assignment.checks.size() &&
      !has_solution(assignment, submission)) {
    return {};
  }
  const auto needed = with_prerequisites(assignment, selected_checks(assignment, selection));
  // What the compiler says of a hidden test's build is about that test.
  const std::vector<Build> shown = runner.builds(public_checks(needed));
  // Every check has a say, so that the answer is the same for any selection.
  for (const auto& checks : {public_checks(needed), needed, assignment.checks}) {
    const std::vector<Build> builds = runner.builds(checks);
    if (const auto built = std::ranges::find_if(builds, &std::string::empty, &Build::failure);
        built != builds.end()) {
      Build build = *built;
      build.notes.clear();
      build.warnings.clear();
      const std::vector<Build>& told = shown.empty() ? builds : shown;
      note_files_left_out(build, told);
      for (const Build& other : told) {
        add_remarks(build, other);
      }
      return build;
    }
  }
  const std::vector<Build> failed = runner.builds(public_checks(assignment.checks));
  return failed.empty() ? submission.program() : failed.front();
}

std::vector<Outcome> run_checks(const Assignment& assignment, const Workbench& submission,
                                const Selection& selection) {
  const std::vector<RubricItem> wanted = selected_checks(assignment, selection);
  const std::vector<RubricItem> needed = with_prerequisites(assignment, wanted);
  CheckRunner runner = runner_for(assignment, submission, selection);
  std::vector<Outcome> outcomes = runner.run(needed);
  review(assignment, runner, needed, outcomes);
  std::vector<Outcome> selected;
  for (const RubricItem& check : needed) {
    Outcome& outcome = *std::ranges::find(outcomes, check.id, &Outcome::id);
    skip_if_pointless(check, outcome, outcomes);
    if (std::ranges::count(wanted, check.id, &RubricItem::id) > 0) {
      selected.push_back(outcome);
    }
  }
  return selected;
}

Examination examine_on(const Assignment& assignment, const Workbench& submission,
                       const Selection& selection) {
  Examination examination{build_for_checks(assignment, submission, selection)};
  if (examination.build.failure.empty()) {
    examination.outcomes = run_checks(assignment, submission, selection);
    return examination;
  }
  CheckRunner runner = runner_for(assignment, submission, selection);
  auto others = runner.about(Aspect::other, selected_checks(assignment, selection));
  std::erase_if(others, [](const RubricItem& item) { return !item.depends_on.empty(); });
  examination.outcomes = runner.run(others);
  return examination;
}

}  // namespace gradekit
