#include "harness/workbench/check_runner.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "harness/source/file_kinds.hpp"

namespace gradekit {
namespace {

std::set<std::string> strays_of_all(const std::vector<Build>& builds) {
  std::set<std::string> strays = builds.empty() ? std::set<std::string>() : builds.front().strays;
  std::erase_if(strays, [&](const std::string& path) {
    return std::ranges::any_of(builds, [&](auto& build) { return !build.strays.contains(path); });
  });
  return strays;
}

}  // namespace

CheckRunner::CheckRunner(const Workbench& submission, RubricItems all, const KindOfCheck& kinds,
                         RunContext context)
    : m_submission(submission), m_all(all), m_kinds(kinds), m_context(context) {
  m_context.others = this;
}

std::vector<RubricItem> CheckRunner::about(Aspect aspect, RubricItems items) const {
  std::vector<RubricItem> chosen;
  std::ranges::copy_if(items, std::back_inserter(chosen), [&](const RubricItem& item) {
    return m_kinds.at(item.id)->aspect() == aspect;
  });
  return chosen;
}

// The checks of one group also share their sanitizers.
std::vector<std::vector<RubricItem>> CheckRunner::by_kind(RubricItems items) const {
  std::vector<std::vector<RubricItem>> groups;
  for (const RubricItem& item : items) {
    const auto group = std::ranges::find_if(groups, [&](const auto& some) {
      return m_kinds.at(some.front().id) == m_kinds.at(item.id) &&
             some.front().sanitizers == item.sanitizers;
    });
    (group == groups.end() ? groups.emplace_back() : *group).push_back(item);
  }
  return groups;
}

// A stray that none of the usual builds took need not be compiled again.
const Workbench& CheckRunner::bench_for(RubricItems items, const Variant& variant) const {
  if (variant == Variant()) {
    return m_submission;
  }
  const std::vector<Build> usual = builds(items);
  std::set<std::string> strays = strays_of_all(usual);
  std::erase_if(strays, [&](const std::string& path) {
    return !is_source_name(path) || std::ranges::any_of(usual, [&](const Build& build) {
      return std::ranges::count(build.linked_sources, path) > 0;
    });
  });
  return m_submission.in_variant(variant, strays);
}

std::vector<Build> CheckRunner::builds(RubricItems items, const Variant& variant) const {
  const Workbench& bench = bench_for(items, variant);
  std::vector<Build> all;
  for (const auto& group : by_kind(about(Aspect::behaviour, items))) {
    const RubricItem& first = group.front();
    std::ranges::move(m_kinds.at(first.id)->builds(bench.with_sanitizers(first.sanitizers), group),
                      std::back_inserter(all));
  }
  return all;
}

// Otherwise breaking a program would hide its faults, and raise the score. A hidden test that does
// not compile is no part of this, so that a handout gives the same answer.
bool CheckRunner::builds_whole() const {
  const std::vector<RubricItem> checks = about(Aspect::behaviour);
  return std::ranges::all_of(checks, [&](const RubricItem& check) {
    return std::ranges::all_of(builds({&check, 1}), [&](const Build& build) {
      return build.fault == BuildFault::none || (check.hidden && build.fault == BuildFault::checks);
    });
  });
}

std::vector<Outcome> CheckRunner::run_on(const Workbench& bench, RubricItems items) const {
  std::vector<Outcome> outcomes(items.size());
  for (const auto& group : by_kind(items)) {
    RunContext context = m_context;
    const Workbench& chosen = bench.with_sanitizers(group.front().sanitizers);
    for (Outcome& outcome : m_kinds.at(group.front().id)->run(chosen, group, context)) {
      const auto place = std::ranges::find(items, outcome.id, &RubricItem::id) - items.begin();
      outcomes.at(static_cast<std::size_t>(place)) = std::move(outcome);
    }
  }
  return outcomes;
}

std::vector<Outcome> CheckRunner::run(RubricItems items) {
  for (const Aspect aspect : {Aspect::behaviour, Aspect::code, Aspect::other}) {
    std::vector<RubricItem> due = about(aspect, items);
    std::erase_if(due, [&](const RubricItem& item) { return m_outcomes.contains(item.id); });
    if (aspect == Aspect::code && !due.empty() && !builds_whole()) {
      for (const RubricItem& item : std::exchange(due, {})) {
        m_outcomes[item.id] = {
            item.id, CheckStatus::skipped, 0, {"It counts only once all your code builds."}};
      }
    }
    const auto scratch = aspect == Aspect::code && !due.empty() ? strays_of_all(builds(m_all))
                                                                : std::set<std::string>();
    const Workbench& bench = scratch.empty() ? m_submission : m_submission.in_variant({}, scratch);
    for (const Outcome& outcome : run_on(bench, due)) {
      m_outcomes[outcome.id] = outcome;
    }
  }
  std::vector<Outcome> outcomes;
  for (const RubricItem& item : items) {
    outcomes.push_back(m_outcomes.at(item.id));
  }
  return outcomes;
}

std::vector<Outcome> CheckRunner::run_again(RubricItems items, const Variant& variant) const {
  std::vector<Outcome> outcomes;
  if (std::ranges::any_of(builds(items, variant), &std::string::empty, &Build::failure)) {
    outcomes = run_on(bench_for(items, variant), items);
  }
  for (const RubricItem& item : items.subspan(outcomes.size())) {
    outcomes.push_back({.id = item.id, .status = CheckStatus::failed, .missing = true});
  }
  return outcomes;
}

}  // namespace gradekit
