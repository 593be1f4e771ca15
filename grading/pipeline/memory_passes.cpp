#include "grading/pipeline/memory_passes.hpp"

#include <algorithm>

#include "harness/checks/memory/unset_values.hpp"

namespace gradekit {
namespace {

const MemoryKind* paying_kind(const Assignment& assignment) {
  for (const auto& kind : assignment.kinds) {
    const auto* memory = dynamic_cast<const MemoryKind*>(kind.get());
    if (memory != nullptr && memory->takes_the_cost()) {
      return memory;
    }
  }
  return nullptr;
}

bool includes(RubricItems items, const std::string& id) {
  return std::ranges::count(items, id, &RubricItem::id) > 0;
}

}  // namespace

std::vector<Outcome> run_minding_memory(const Assignment& assignment, const Workbench& submission,
                                        RubricItems items, const RunChecks& run) {
  const MemoryKind* memory = paying_kind(assignment);
  const bool wants_verdict =
      memory != nullptr && memory->item() && includes(items, memory->item()->id);
  const auto runs_program = [&](const RubricItem& item) {
    return assignment.kind_of_check.at(item.id)->build_role() == BuildRole::decides;
  };
  const auto build_for = [&](const Workbench& bench, const RubricItem& item) {
    return assignment.kind_of_check.at(item.id)->build(bench, {&item, 1});
  };
  std::vector<RubricItem> first = assignment.checks;
  std::erase_if(first, [&](const RubricItem& item) {
    return !includes(items, item.id) && !(wants_verdict && runs_program(item));
  });
  std::vector<Outcome> all = run(submission, first);
  if (wants_verdict) {
    *std::ranges::find(all, memory->item()->id, &Outcome::id) = memory->verdict(first, all);
  }
  std::erase_if(all, [&](const Outcome& outcome) { return !includes(items, outcome.id); });

  std::vector<RubricItem> running;
  std::vector<Outcome> outcomes;
  std::vector<LineNote> warned;
  for (std::size_t i = 0; i < items.size(); ++i) {
    if (runs_program(items[i])) {
      running.push_back(items[i]);
      outcomes.push_back(all[i]);
      std::ranges::copy(build_for(submission, items[i]).maybe_unset, std::back_inserter(warned));
    }
  }
  const RunChecks run_if_built = [&](const Workbench& bench, RubricItems some) {
    const bool has_built = std::ranges::any_of(
        some, [&](const RubricItem& item) { return build_for(bench, item).failure.empty(); });
    return has_built ? run(bench, some) : std::vector<Outcome>();
  };
  const auto forgive = [&](const Workbench& bench, RubricItems some, std::vector<Outcome>& found) {
    if (memory != nullptr) {
      judge_by_answers(bench, some, found, run_if_built);
    }
  };
  forgive(submission, running, outcomes);
  expose_unset_values(submission, running, warned, outcomes,
                      [&](const Workbench& bench, RubricItems some) {
                        std::vector<Outcome> found = run_if_built(bench, some);
                        forgive(bench, some, found);
                        return found;
                      });
  for (Outcome& outcome : outcomes) {
    *std::ranges::find(all, outcome.id, &Outcome::id) = std::move(outcome);
  }
  return all;
}

}  // namespace gradekit
