#include "grading/pipeline/hidden_checks.hpp"

#include <algorithm>

#include "grading/pipeline/repetition.hpp"

namespace gradekit {
namespace {

bool reviews_others(const Assignment& assignment, const RubricItem& check) {
  return assignment.kind_of_check.at(check.id)->goes_by_other_outcomes();
}

// Just those of `checks` that `part` has.
std::vector<Outcome> run_part(const Assignment& part, const Workbench& submission,
                              Selection selection, const std::vector<RubricItem>& checks) {
  selection.only.clear();
  for (const RubricItem& check : checks) {
    if (std::ranges::count(part.checks, check.id, &RubricItem::id) > 0) {
      selection.only.push_back(check.id);
    }
  }
  if (selection.only.empty()) {
    return {};
  }
  std::vector<Outcome> outcomes = run_checks(part, submission, selection);
  std::erase_if(outcomes, [&](const Outcome& one) {
    return std::ranges::count(selection.only, one.id) == 0;
  });
  note_failures_that_vary(part, submission, selection, outcomes);
  return outcomes;
}

// The hidden checks, and the public ones that have passed so far but go by what all the others do.
std::vector<Outcome> run_hidden_part(Assignment rest, const Workbench& submission,
                                     const Selection& selection, std::vector<RubricItem> needed,
                                     const std::vector<Outcome>& known) {
  std::erase_if(needed, [&](const RubricItem& check) {
    const auto outcome = std::ranges::find(known, check.id, &Outcome::id);
    return !check.hidden && (!reviews_others(rest, check) || outcome->share <= 0);
  });
  const bool needs_all = std::ranges::any_of(needed, [&](const RubricItem& check) {
    return check.hidden && rest.kind_of_check.at(check.id)->aspect() == Aspect::code;
  });
  std::erase_if(rest.checks, [&](const RubricItem& check) {
    return !check.hidden && !needs_all &&
           std::ranges::count(needed, check.id, &RubricItem::id) == 0;
  });
  return run_part(without_prerequisites(rest), submission, selection, needed);
}

}  // namespace

Assignment without_hidden_checks(Assignment assignment) {
  std::erase_if(assignment.checks, [](const RubricItem& check) { return check.hidden; });
  return assignment;
}

SplitExamination examine_public_first(const Assignment& assignment, const Workbench& submission,
                                      const Selection& selection) {
  SplitExamination split{{build_for_checks(assignment, submission, selection)}};
  if (!split.build.failure.empty() ||
      std::ranges::none_of(assignment.checks, &RubricItem::hidden)) {
    split = {examine_on(assignment, submission, selection)};
    note_failures_that_vary(assignment, submission, selection, split.outcomes);
    return split;
  }
  const Assignment open = without_hidden_checks(assignment);
  const std::vector<RubricItem> wanted = selected_checks(assignment, selection);
  const std::vector<RubricItem> needed = with_prerequisites(assignment, wanted);
  split.public_outcomes = run_part(open, submission, selection, needed);
  const std::vector<Outcome> later =
      run_hidden_part(assignment, submission, selection, needed, split.public_outcomes);
  for (const RubricItem& check : needed) {
    const auto first = std::ranges::find(split.public_outcomes, check.id, &Outcome::id);
    const auto second = std::ranges::find(later, check.id, &Outcome::id);
    const bool is_later = check.hidden || (second != later.end() && second->share < first->share);
    Outcome outcome = is_later ? *second : *first;
    skip_if_pointless(check, outcome, split.outcomes);
    split.outcomes.push_back(std::move(outcome));
  }
  for (std::vector<Outcome>* outcomes : {&split.outcomes, &split.public_outcomes}) {
    std::erase_if(*outcomes, [&](const Outcome& one) {
      return std::ranges::count(wanted, one.id, &RubricItem::id) == 0;
    });
  }
  return split;
}

}  // namespace gradekit
