#include "grading/pipeline/other_versions.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "grading/intake/submission.hpp"
#include "grading/pipeline/readings.hpp"
#include "grading/result/scoring.hpp"
#include "harness/source/file_kinds.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

// Each costs a build, and a run of the checks.
constexpr std::size_t most_readings = 8;

// Of another reading over the one that was graded. It is in shares and not points, as a result is
// kept when only the points of its checks change.
struct Gain {
  double in_all = 0;
  double in_behaviour = 0;
  double in_public = 0;     // Of behaviour
  bool is_attempt = false;  // It earns something by what it does
  std::set<std::string> changed;

  static constexpr double rounding = 1e-9;

  bool teaches() const { return in_public > rounding; }
  // A program for something else may well have fewer warnings or leaks.
  bool is_better() const { return in_all > rounding && in_behaviour > -rounding && is_attempt; }
  bool clears(Reading::Bar bar) const {
    return is_better() || (bar == Reading::Bar::different && in_behaviour < -rounding) ||
           (bar == Reading::Bar::another_attempt && in_behaviour < -rounding && is_attempt);
  }
};

bool runs_solution(const Assignment& assignment, const CheckResult& check) {
  return assignment.kind_of_check.at(check.id)->aspect() == Aspect::behaviour;
}

bool is_public(const Assignment& assignment, const CheckResult& check) {
  return !std::ranges::find(assignment.checks, check.id, &RubricItem::id)->hidden;
}

Gain gain_over(const Result& result, const Examination& other, const Assignment& assignment) {
  Gain gain;
  for (const CheckResult& check : result.checks) {
    if (assignment.kind_of_check.at(check.id)->aspect() == Aspect::other) {
      continue;
    }
    const auto outcome = std::ranges::find(other.outcomes, check.id, &Outcome::id);
    const double share = outcome != other.outcomes.end() ? outcome->share : 0;
    const double more = share - check.share;
    gain.in_all += more;
    if (more != 0) {
      gain.changed.insert(check.id);
    }
    if (runs_solution(assignment, check)) {
      gain.in_behaviour += more;
      gain.in_public += is_public(assignment, check) ? more : 0;
      gain.is_attempt = gain.is_attempt || share > 0;
    }
  }
  return gain;
}

// Most readings are of no account, which shows without the search for unset values.
Gain try_reading(const Reading& reading, const Result& result, const Assignment& assignment,
                 const Workbench& submission, const Selection& selection) {
  FileSet rest = submission.files();
  std::erase_if(rest, [&](const auto& file) { return reading.without.contains(file.first); });
  const Submission received = receive_files(rest, assignment);
  if (!received.refusal.empty()) {
    return {};
  }
  const Workbench other(submission.environment(), received.files);
  const auto gain_with = [&](const Selection& way) {
    return gain_over(result, examine_on(assignment, other, way), assignment);
  };
  const Gain at_most =
      gain_with({.seed = selection.seed, .only = selection.only, .trusts_passes = true});
  return at_most.is_better() || at_most.teaches() ? gain_with({selection.seed, selection.only})
                                                  : at_most;
}

bool has_lost(const CheckResult& check) {
  return check.share < 1 && !is_undecided(check.status);
}

template <class Test>
void put_in_doubt(Result& result, const std::string& why, const Test& concerns) {
  for (CheckResult& check : result.checks) {
    if (concerns(check) && check.needs_person.empty()) {
      check.needs_person = why + " It is not certain which files the student means.";
    }
  }
}

}  // namespace

void try_other_versions(Result& result, const Assignment& assignment, const Workbench& submission,
                        const Selection& selection, const FileSet& reference) {
  // A command, or a program's list of sources, leaves nothing to guess.
  const BuildRules& rules = assignment.specification.build;
  if (assignment.specification.runs_commands || !rules.programs.empty() ||
      std::ranges::count_if(names_of(submission.files()), is_source_name) < 2) {
    return;
  }
  const std::vector<Build> builds =
      runner_for(assignment, submission, selection).builds(selected_checks(assignment, selection));
  std::vector<Reading> readings = other_readings(submission.files(), rules, builds, reference);
  const bool could_gain = std::ranges::any_of(result.checks, has_lost);
  const bool has_earned = std::ranges::any_of(result.checks, [&](const CheckResult& check) {
    return check.share > 0 && runs_solution(assignment, check) && is_public(assignment, check);
  });
  using enum Reading::Bar;
  const Reading::Bar lowest = !could_gain ? another_attempt : has_earned ? better : far_better;
  std::erase_if(readings, [&](const Reading& reading) { return reading.bar < lowest; });

  for (std::size_t i = 0; i < std::min(readings.size(), most_readings); ++i) {
    const Gain gain = try_reading(readings[i], result, assignment, submission, selection);
    const std::string words = readings[i].in_words();
    if (gain.teaches()) {
      result.notes.push_back(
          words +
          ", your work does better on the public checks. Send only the files that you mean.");
    }
    if (gain.clears(readings[i].bar)) {
      put_in_doubt(
          result,
          fmt::format("{}, the work does {}.", words, gain.is_better() ? "better" : "worse"),
          [&](const CheckResult& check) { return gain.changed.contains(check.id); });
    }
  }
  if (readings.size() > most_readings &&
      std::ranges::any_of(readings, [](const Reading& one) { return one.bar != far_better; })) {
    put_in_doubt(result, "The submission holds more programs or versions than were tried.",
                 has_lost);
  }
}

}  // namespace gradekit
