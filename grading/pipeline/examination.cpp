#include "grading/pipeline/examination.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "grading/pipeline/memory_passes.hpp"

namespace gradekit {
namespace {

std::vector<RubricItem> of_kind(const CheckKind& kind, std::vector<RubricItem> items,
                                const Assignment& assignment) {
  std::erase_if(
      items, [&](const RubricItem& item) { return assignment.kind_of_check.at(item.id) != &kind; });
  return items;
}

// One outcome for each of `checks`, in their order.
std::vector<Outcome> run_kinds(const Assignment& assignment, const Workbench& submission,
                               const std::vector<RubricItem>& checks, RunContext& context) {
  std::vector<Outcome> outcomes(checks.size());
  for (const auto& kind : assignment.kinds) {
    if (const auto items = of_kind(*kind, checks, assignment); !items.empty()) {
      for (Outcome& outcome : kind->run(submission, items, context)) {
        const auto check = std::ranges::find(checks, outcome.id, &RubricItem::id);
        outcomes.at(static_cast<std::size_t>(check - checks.begin())) = std::move(outcome);
      }
    }
  }
  return outcomes;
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

Build build_for_checks(const Assignment& assignment, const Workbench& submission,
                       const Selection& selection) {
  const auto needed = with_prerequisites(assignment, selected_checks(assignment, selection));
  // Every kind that the assignment uses has a say, so that the answer is the same for any
  // selection. Those with work to do are asked first.
  std::optional<Build> failed;
  for (const bool has_work : {true, false}) {
    for (const auto& kind : assignment.kinds) {
      const std::vector<RubricItem> items = of_kind(*kind, needed, assignment);
      if (kind->build_role() != BuildRole::decides || items.empty() == has_work ||
          of_kind(*kind, assignment.checks, assignment).empty()) {
        continue;
      }
      Build build = kind->build(submission, items);
      if (build.failure.empty()) {
        return build;
      }
      failed = failed.value_or(build);
    }
  }
  return failed ? *failed : submission.program();
}

std::vector<Outcome> run_checks(const Assignment& assignment, const Workbench& submission,
                                const Selection& selection) {
  const std::vector<RubricItem> wanted = selected_checks(assignment, selection);
  const std::vector<RubricItem> needed = with_prerequisites(assignment, wanted);
  RunContext context{selection.seed.value_or(assignment.seed)};
  context.verdicts_only = selection.verdicts_only;
  context.reproduce = selection.reproduce;
  std::vector<Outcome> outcomes = run_minding_memory(
      assignment, submission, needed, [&](const Workbench& bench, RubricItems items) {
        return run_kinds(assignment, bench, {items.begin(), items.end()}, context);
      });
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
  RunContext context;
  for (const RubricItem& item : selected_checks(assignment, selection)) {
    const CheckKind& kind = *assignment.kind_of_check.at(item.id);
    if (kind.build_role() == BuildRole::ignores && item.depends_on.empty()) {
      examination.outcomes.push_back(kind.run(submission, {&item, 1}, context).front());
    }
  }
  return examination;
}

}  // namespace gradekit
