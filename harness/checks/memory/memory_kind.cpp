#include "harness/checks/memory/memory_kind.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>
#include <utility>

#include "harness/checks/memory/unset_values.hpp"
#include "harness/util/digest.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

constexpr const char* key = "memory_errors";
constexpr const char* share_key = "above_share";

// Of a program that the student's code or a test ends by itself: a judge's calls are no such.
bool seeks_leaks_at_end(const CheckRunner& runner, RubricItems item) {
  return runner.submission().environment().specification().build.interface_text.empty() &&
         std::ranges::any_of(runner.builds(item),
                             [](const Build& build) { return build.executable.checks_leaks; });
}

const Outcome& with_variables_kept(const CheckRunner& runner, RubricItems item) {
  const RunContext& context = runner.context();
  return runner.submission().once<Outcome>(
      digest_of(std::string(key), item.front().id, context.seed, context.verdicts_only,
                context.reproduce),
      [&] { return runner.run_again(item, {.keeps_variables = true}).front(); });
}

// Memory that a variable still holds at exit() is no leak. But the optimiser may have dropped that
// variable, or kept an old value of one. So a build that keeps them as they are written decides.
Outcome with_leak_confirmed(const CheckRunner& runner, RubricItems item, const Outcome& outcome) {
  const bool may_hide_leak =
      outcome.status == CheckStatus::passed && seeks_leaks_at_end(runner, item) &&
      std::ranges::any_of(runner.builds(item),
                          [](const Build& build) { return build.imports.contains("exit"); });
  if (outcome.cause != FaultCause::leak_at_exit && !may_hide_leak) {
    return outcome;
  }
  const Outcome& again = with_variables_kept(runner, item);
  return may_hide_leak && !is_leak(again.cause) ? outcome : again;
}

// That build also seeks leaks where it aborts or a test stops, as neither must pay.
Outcome or_leak_before_stop(const CheckRunner& runner, RubricItems item, const Outcome& outcome) {
  using enum FaultCause;
  const bool has_stopped =
      outcome.leak_search == LeakSearch::unclear ||
      std::ranges::count(std::array{assertion, abort, exception}, outcome.cause) > 0;
  if (!has_stopped || outcome.memory_error || !seeks_leaks_at_end(runner, item)) {
    return outcome;
  }
  const Outcome& again = with_variables_kept(runner, item);
  return is_leak(again.cause) ? again : outcome;
}

// Each compiler fills unset variables with its own pattern, on which arithmetic may overflow or
// not. That is the unset value's fault, and costs the checks that it decides.
Outcome apart_from_unset_values(const CheckRunner& runner, RubricItems item,
                                const Outcome& outcome) {
  using enum FaultCause;
  const std::array of_values = {integer_overflow, invalid_value, other_undefined_behaviour};
  if (!outcome.memory_error || std::ranges::count(of_values, outcome.cause) == 0) {
    return outcome;
  }
  const Outcome zeroed = runner.run_again(item, {.stack = Filling::zero}).front();
  return zeroed.ran_nothing() || zeroed.cause == outcome.cause ? outcome : zeroed;
}

// What passes under a sanitizer is not what is scored.
Finding without_tallies(Finding finding) {
  for (const std::string& tally : std::exchange(finding.tallies, {})) {
    finding.message = replace_all(finding.message, tally, "");
    finding.details = replace_all(finding.details, tally, "");
  }
  return finding;
}

// `strict` was ended by a sanitizer, and `tolerant` went on.
Outcome by_answers(Outcome strict, Outcome tolerant) {
  const bool only_leaked = strict.status == CheckStatus::failed;
  if (tolerant.ran_nothing()) {
    return strict;
  }
  if (!went_wrong(tolerant.status) || only_leaked) {
    return tolerant;
  }
  if (tolerant.status != CheckStatus::failed) {
    if (tolerant.share != strict.share) {
      strict.finding.message +=
          " Here, only the runs that also fail without a sanitizer cost points.";
    }
    strict.share = tolerant.share;
    strict.needs_person = tolerant.needs_person;
    return strict;
  }
  // What a stray read gives is no way to know a mistake by.
  tolerant.symptom = strict.symptom;
  tolerant.finding.location = strict.finding.location;
  tolerant.finding.advice = "A run under the sanitizers shows what may be the cause: " +
                            without_tallies(strict.finding).message;
  return tolerant;
}

// Runs each check that a sanitizer ended again, in a build that goes on, and takes that verdict.
void judge_by_answers(const CheckRunner& runner, RubricItems items,
                      std::vector<Outcome>& outcomes) {
  std::vector<RubricItem> ended;
  std::vector<Outcome*> places;
  for (std::size_t i = 0; i < outcomes.size(); ++i) {
    if (outcomes[i].memory_error) {
      ended.push_back(items[i]);
      places.push_back(&outcomes[i]);
    }
  }
  std::vector<Outcome> again = runner.run_again(ended, {Instrumentation::tolerant});
  for (std::size_t i = 0; i < again.size(); ++i) {
    *places[i] = by_answers(std::move(*places[i]), std::move(again[i]));
  }
}

// A leak shows only at the end of a run, so breaking a program would otherwise hide it.
bool some_program_never_ends(const CheckRunner& runner, RubricItems items,
                             const std::vector<Outcome>& outcomes) {
  const bool counts_leaks =
      runner.submission().environment().specification().build.leaks != LeakRule::none;
  // Files of tests that call the same sources count as one program.
  std::map<std::vector<std::string>, bool> ends;
  for (std::size_t i = 0; i < items.size(); ++i) {
    const Outcome& outcome = outcomes[i];
    const bool is_cut_short = outcome.missing || outcome.status == CheckStatus::crashed ||
                              outcome.status == CheckStatus::timed_out;
    for (const Build& build : runner.builds(items.subspan(i, 1))) {
      // One whose own allocator keeps leaks from being looked for is in doubt, and must end too.
      const bool could_leak =
          build.executable.checks_leaks || (counts_leaks && build.has_own_allocator);
      if (could_leak && !items[i].extra_credit && !items[i].hidden) {
        ends[build.linked_sources] |= outcome.leak_search != LeakSearch::never_reached &&
                                      (!is_cut_short || outcome.share > 0);
      }
    }
  }
  return std::ranges::any_of(ends, [](const auto& program) { return !program.second; });
}

// If a test that failed has left memory, it takes one that passes to show that the solution frees
// it.
bool lacks_clean_test(RubricItems items, const std::vector<Outcome>& outcomes) {
  bool may_have_leaked = false;
  for (std::size_t i = 0; i < items.size(); ++i) {
    if (!items[i].extra_credit && !items[i].hidden) {
      if (outcomes[i].share > 0 || std::ranges::any_of(outcomes[i].runs, &RunRecord::passed)) {
        return false;
      }
      may_have_leaked = may_have_leaked || outcomes[i].leak_search == LeakSearch::unclear;
    }
  }
  return may_have_leaked;
}

// Of the public points, so that a handout gives the same verdict. With none it is all.
double share_earned(RubricItems items, const std::vector<Outcome>& outcomes) {
  double earned = 0;
  double most = 0;
  for (std::size_t i = 0; i < items.size(); ++i) {
    if (!items[i].extra_credit && !items[i].hidden &&
        outcomes[i].status != CheckStatus::not_checked) {
      earned += items[i].points * outcomes[i].share;
      most += items[i].points;
    }
  }
  return most > 0 ? earned / most : 1;
}

}  // namespace

void MemoryKind::load_tables(const AssignmentFile& file) {
  m_is_withheld = file.is_handout() && file.top.table("handout").flag(key);
}

bool MemoryKind::claims(const Table& entry) const {
  return entry.has(key);
}

void MemoryKind::load(const Table& entry, const RubricItem& item, const AssignmentFile& file) {
  if (!entry.flag(key)) {
    entry.reject(key, "'memory_errors' can only be true; leave it out of other checks");
  }
  if (m_item) {
    entry.reject(key, fmt::format("the check '{}' already pays for memory errors", m_item->id));
  }
  if (!file.is_handout() && !asks_for(Sanitizers::address, file) &&
      !asks_for(Sanitizers::thread, file)) {
    entry.reject(key, R"(nothing finds memory errors while [build] has sanitizers = "none")");
  }
  // A handout's [build] already says what this came to.
  if (!file.is_handout() && !file.top.table("build").has("leaks")) {
    file.specification.build.leaks = LeakRule::lost;
  }
  if (entry.has(share_key)) {
    m_above_share = entry.number(share_key, 0);
    if (const bool is_share = *m_above_share >= 0 && *m_above_share < 1; !is_share) {
      entry.reject(share_key, "'above_share' must be at least 0 and below 1");
    }
  }
  m_item = item;
}

std::string MemoryKind::digest() const {
  return digest_of(m_item ? m_item->id : "", m_above_share, m_is_withheld);
}

std::vector<Outcome> MemoryKind::run(const Workbench& /*submission*/, RubricItems /*items*/,
                                     RunContext& context) const {
  const std::vector<RubricItem> others = context.others->about(Aspect::behaviour);
  std::vector<Outcome> outcomes = context.others->run(others);
  Outcome verdict{.id = m_item->id, .status = CheckStatus::passed, .share = 1};
  for (std::size_t i = 0; i < outcomes.size(); ++i) {
    const RubricItems item = {&others[i], 1};
    outcomes[i] = apart_from_unset_values(*context.others, item,
                                          with_leak_confirmed(*context.others, item, outcomes[i]));
    const Outcome found = or_leak_before_stop(*context.others, item, outcomes[i]);
    if (!found.memory_error) {
      continue;
    }
    verdict.status = CheckStatus::failed;
    verdict.share = 0;
    if (!others[i].hidden || m_item->hidden) {
      verdict.finding = without_tallies(found.finding);
      verdict.finding.message += fmt::format(" It happened in the check {}.", found.id);
      verdict.symptom = digest_of(found.id, found.symptom);
      verdict.reproducer = found.reproducer;
      verdict.memory_error = true;
      verdict.cause = found.cause;
      break;
    }
    if (verdict.finding.message.empty()) {
      verdict.finding = {.message = "Your code made a memory error, or leaked, in a hidden check.",
                         .location = found.finding.location};
    }
  }
  const auto unearned = [&](const std::string& condition) {
    return std::vector<Outcome>{
        {m_item->id, CheckStatus::skipped, 0, {"It counts only once " + condition + '.'}}};
  };
  if (verdict.share == 0) {
    return {verdict};
  }
  if (some_program_never_ends(*context.others, others, outcomes)) {
    return unearned("each program runs to its end in some check, where leaks show");
  }
  if (lacks_clean_test(others, outcomes)) {
    return unearned("some test passes, as one that fails may stop before it frees its memory");
  }
  // Code that does nothing makes no memory error either.
  constexpr double rounding = 1e-9;
  if (m_above_share && share_earned(others, outcomes) <= *m_above_share + rounding) {
    return unearned(fmt::format("the other public checks earn more than {}% of their points",
                                format_points(100 * *m_above_share)));
  }
  return {verdict};
}

void MemoryKind::review(const CheckRunner& runner, RubricItems items,
                        std::vector<Outcome>& outcomes) const {
  std::vector<FaultCause> causes;
  for (std::size_t i = 0; i < outcomes.size(); ++i) {
    outcomes[i] = with_leak_confirmed(runner, items.subspan(i, 1), outcomes[i]);
    causes.push_back(outcomes[i].cause);
  }
  // In a handout that withholds this check, the others still go by their answers.
  if (m_item || m_is_withheld) {
    judge_by_answers(runner, items, outcomes);
  }
  if (!runner.context().trusts_passes) {
    expose_unset_values(runner, items, outcomes, causes);
  }
}

void MemoryKind::write_handout(HandoutWriter& handout,
                               const BuildEnvironment& /*environment*/) const {
  if (m_item) {
    handout.entry(m_item->id).value_or(handout.top().table("handout")).set_flag(key, true);
    if (const auto entry = handout.entry(m_item->id); entry && m_above_share) {
      entry->set_number(share_key, *m_above_share);
    }
  }
}

}  // namespace gradekit
