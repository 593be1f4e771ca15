#include "grading/pipeline/repetition.hpp"

#include <algorithm>
#include <array>

#include "harness/util/text.hpp"

namespace gradekit {
namespace {

constexpr std::size_t most_checks = 3;
constexpr int most_repeats = 3;

// Addresses and unset memory are the same on every run, so chance has to be asked for.
bool uses_chance(const Build& build) {
  constexpr std::array sources = {"time",       "clock",      "random_device", "getpid",
                                  "fork",       "thread",     "thrd_",         "getrandom",
                                  "getentropy", "arc4random", "GOMP_"};
  return std::ranges::any_of(build.imports, [&](const std::string& symbol) {
    return !contains(symbol, "runtime_error") &&
           std::ranges::any_of(sources, [&](const char* part) { return contains(symbol, part); });
  });
}

void say_that_it_varies(Outcome& outcome) {
  outcome.finding.message +=
      " It passed when it was run again: your program behaves differently from run to run.";
  outcome.finding.advice =
      "Look for a result that depends on the clock, on random numbers, or on which thread or "
      "process runs first. " +
      outcome.finding.advice;
  outcome.needs_person =
      "The program behaves differently from run to run: it failed this check, and then passed it.";
}

}  // namespace

void note_failures_that_vary(const Assignment& assignment, const Workbench& submission,
                             const Selection& selection, std::vector<Outcome>& outcomes) {
  const CheckRunner runner =
      runner_for(assignment, submission, {.seed = selection.seed, .verdicts_only = true});
  std::vector<RubricItem> again;
  for (const RubricItem& check : runner.about(Aspect::behaviour)) {
    const auto outcome = std::ranges::find(outcomes, check.id, &Outcome::id);
    if (outcome != outcomes.end() && outcome->is_cheap_failure() && !outcome->missing &&
        !outcome->reproducer.variant.chooses_fillings() && again.size() < most_checks) {
      again.push_back(check);
    }
  }
  if (std::ranges::none_of(runner.builds(again), uses_chance)) {
    return;
  }
  for (int entropy = 1; entropy <= most_repeats; ++entropy) {
    for (const Outcome& repeat : runner.run_again(again, {.entropy = entropy})) {
      if (repeat.status == CheckStatus::passed) {
        std::erase_if(again, [&](const RubricItem& check) { return check.id == repeat.id; });
        say_that_it_varies(*std::ranges::find(outcomes, repeat.id, &Outcome::id));
      }
    }
  }
}

}  // namespace gradekit
