#include "grading/pipeline/repetition.hpp"

#include <algorithm>
#include <array>

#include "harness/source/file_kinds.hpp"
#include "harness/source/lexing.hpp"
#include "harness/source/source_tree.hpp"

namespace gradekit {
namespace {

constexpr std::size_t most_checks = 3;
constexpr int most_repeats = 3;

// Addresses and unset memory are the same on every run, so chance has to be asked for.
bool may_vary(const FileSet& files) {
  constexpr std::array sources_of_chance = {
      "time",          "clock",  "chrono",      "gettimeofday",   "clock_gettime",
      "random_device", "getpid", "fork",        "pthread_create", "thread",
      "jthread",       "async",  "thrd_create", "getrandom"};
  return std::ranges::any_of(files, [&](const auto& file) {
    const std::string code = is_code_name(file.first) ? bare_code(file.second) : "";
    return std::ranges::any_of(sources_of_chance,
                               [&](const char* word) { return mentions(code, word); });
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
  Selection again{.seed = selection.seed, .verdicts_only = true};
  for (const Outcome& outcome : outcomes) {
    // A hang would take too long to repeat.
    if (went_wrong(outcome.status) && outcome.status != CheckStatus::timed_out &&
        !outcome.missing && again.only.size() < most_checks &&
        assignment.kind_of_check.at(outcome.id)->build_role() == BuildRole::decides) {
      again.only.push_back(outcome.id);
    }
  }
  if (again.only.empty() || !may_vary(submission.files())) {
    return;
  }
  for (int luck = 1; luck <= most_repeats && !again.only.empty(); ++luck) {
    const Workbench other(submission.workshop().in_mode({.luck = luck}), submission.files());
    for (const Outcome& repeat : run_checks(assignment, other, again)) {
      if (repeat.status == CheckStatus::passed && std::erase(again.only, repeat.id) > 0) {
        say_that_it_varies(*std::ranges::find(outcomes, repeat.id, &Outcome::id));
      }
    }
  }
}

}  // namespace gradekit
