// The proof is an experiment: the same check, on two builds of the same code that differ only in
// what unset memory holds, ends in two ways, and does so again. The compiler's warnings then say
// which variables to look at.

#include "harness/checks/memory/unset_values.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "harness/source/source_tree.hpp"

namespace gradekit {
namespace {

/// By the place of their check among the items.
using Outcomes = std::map<std::size_t, Outcome>;

struct Experiment {
  Variant changed;
  Variant control;
};

constexpr Variant all_of(Instrumentation instrumentation, Filling filling) {
  return {instrumentation, filling, filling};
}

constexpr Variant zeroed = all_of(Instrumentation::plain, Filling::zero);

// No compiler has a positive filling, which is what shows an unset maximum on positive input, so
// for that the frames are filled. That makes the calls and tests of C++ several times as slow. It
// also fills the padding of a struct, which a correct program may write or compare as bytes.
bool frames_need_a_doubt(const BuildRules& rules, const Build& build) {
  const bool has_tests = !rules.interface_text.empty() || !rules.test_signs.files.empty();
  // The compiler makes fwrite of fprintf, and the library compares its strings by memcmp.
  const auto is_written = [&](const std::string& name) {
    const auto has_it = [&](const auto& file) { return mentions(file.second, name); };
    return has_tests || !build.sources || std::ranges::any_of(*build.sources, has_it) ||
           std::ranges::any_of(rules.course, has_it);
  };
  // By their symbols, and by their names in a source.
  constexpr std::pair<const char*, const char*> raw_functions[] = {
      {"fwrite", "fwrite"}, {"write", "write"}, {"pwrite", "pwrite"}, {"_ZNSo5writeEPKcl", "write"},
      {"memcmp", "memcmp"}, {"bcmp", "memcmp"}, {"bcmp", "bcmp"}};
  return (has_tests && !rules.is_c()) || std::ranges::any_of(raw_functions, [&](const auto& one) {
           return build.imports.contains(one.first) && is_written(one.second);
         });
}

constexpr Variant frames(Filling filling) {
  return all_of(Instrumentation::unoptimised, filling);
}

constexpr Experiment true_frames{frames(Filling::one), frames(Filling::zero)};

std::vector<Experiment> experiments_for(const Toolchain& toolchain, bool fills_frames) {
  const Experiment positive_frames{frames(Filling::positive), frames(Filling::zero)};
  if (!fills_variables(toolchain)) {
    return {{frames(Filling::zero), frames(Filling::pattern)},
            {frames(Filling::pattern), frames(Filling::zero)},
            positive_frames};
  }
  const Experiment positive_heap{{Instrumentation::plain, Filling::zero, Filling::positive},
                                 zeroed};
  return {{zeroed, all_of(Instrumentation::plain, Filling::pattern)},
          fills_frames ? positive_frames : positive_heap};
}

bool end_alike(const Outcome& first, const Outcome& second) {
  return first.status == second.status && first.share == second.share &&
         first.symptom == second.symptom;
}

// A variant has its own speed, so running out of time in it shows nothing.
bool is_telling(const Outcome& outcome) {
  return !outcome.ran_nothing() && outcome.status != CheckStatus::timed_out;
}

// What is read outside an array or a variable's life, or from a C++ function that returns nothing,
// also changes with the filling, and the sanitizer has told of that.
bool is_stray_access(FaultCause cause) {
  using enum FaultCause;
  const std::array outside = {heap_bounds,     local_bounds,    global_bounds, undefined_index,
                              container_index, use_after_scope, missing_return};
  return std::ranges::count(outside, cause) > 0;
}

// Whether the difference between two builds can be what the shown run of `outcome` suffers from.
bool concerns_shown_run(const Outcome& outcome, const Outcome& changed, const Outcome& control) {
  const auto symptom_in = [&](const Outcome& other) {
    const auto run =
        std::ranges::find(other.runs, outcome.runs.front().request, &RunRecord::request);
    return run == other.runs.end() ? std::nullopt : std::optional(run->symptom);
  };
  return outcome.runs.empty() || !symptom_in(changed) || symptom_in(changed) != symptom_in(control);
}

class Inquiry {
public:
  Inquiry(const CheckRunner& runner, RubricItems items, std::vector<Outcome>& outcomes,
          const std::vector<FaultCause>& causes)
      : m_runner(runner), m_items(items), m_outcomes(outcomes), m_causes(causes) {
    // For a check with no points left to lose this only finds a cause, and reports show few.
    int explanations = runner.context().verdicts_only ? 0 : 3;
    for (std::size_t i = 0; i < outcomes.size(); ++i) {
      const Outcome& outcome = outcomes[i];
      if (outcome.status != CheckStatus::timed_out &&
          (outcome.share > 0 || (outcome.is_cheap_failure() && !outcome.missing &&
                                 !is_stray_access(causes[i]) && explanations-- > 0))) {
        m_open[i] = outcome;
      }
    }
    for (const Build& build : runner.builds(items_of(m_open), zeroed)) {
      std::ranges::copy(build.maybe_unset, std::back_inserter(m_doubts));
      m_needs_doubt =
          m_needs_doubt || frames_need_a_doubt(environment().specification().build, build);
    }
  }

  void conduct() {
    const bool fills_frames = !m_needs_doubt || !m_doubts.empty();
    std::vector<Experiment> experiments = experiments_for(environment().toolchain(), fills_frames);
    if (!m_doubts.empty()) {
      experiments.push_back(true_frames);
    }
    // Only these builds fill the result of a function that ends without `return`.
    if (lacks_return()) {
      experiments.push_back({frames(Filling::zero), frames(Filling::one)});
    }
    for (const auto& [changed, control] : experiments) {
      Outcomes with_change = run(m_open, changed);
      // An explanation is not worth a second hang.
      std::erase_if(m_open, [&](const auto& one) {
        return one.second.share == 0 && with_change.at(one.first).status == CheckStatus::timed_out;
      });
      std::erase_if(with_change, [&](const auto& one) {
        return !is_telling(one.second) || end_alike(one.second, m_open.at(one.first));
      });
      const Outcomes with_control = run(with_change, control);
      std::erase_if(with_change, [&](const auto& one) {
        const Outcome& other = with_control.at(one.first);
        return !is_telling(other) || end_alike(one.second, other);
      });
      keep_repeated(with_change, with_change, changed);
      keep_repeated(with_change, with_control, control);
      const Outcomes by_heap =
          run(with_change, {control.instrumentation, control.stack, changed.heap});
      for (auto& [place, outcome] : with_change) {
        const bool is_heap = end_alike(by_heap.at(place), outcome);
        outcome.reproducer.variant = changed;
        conclude(place, std::move(outcome), with_control.at(place), is_heap);
      }
    }
  }

private:
  const BuildEnvironment& environment() const { return m_runner.submission().environment(); }

  bool lacks_return() const {
    return std::ranges::any_of(m_doubts, [](const LineNote& doubt) {
      return doubt.message.empty() || doubt.message == "main";
    });
  }

  std::vector<RubricItem> items_of(const Outcomes& outcomes) const {
    std::vector<RubricItem> items;
    for (const auto& [place, outcome] : outcomes) {
      items.push_back(m_items[place]);
    }
    return items;
  }

  // The same checks as `which` has.
  Outcomes run(const Outcomes& which, const Variant& variant) const {
    Outcomes outcomes;
    auto next = which.begin();
    for (Outcome& outcome : m_runner.run_again(items_of(which), variant)) {
      outcomes[next++->first] = std::move(outcome);
    }
    return outcomes;
  }

  // Drops the checks that do not end as `before` again and again, which leaves out chance.
  void keep_repeated(Outcomes& checks, const Outcomes& before, const Variant& variant) const {
    constexpr int repeats = 3;
    for (int i = 0; i < repeats; ++i) {
      for (const auto& [place, outcome] : run(checks, variant)) {
        if (!end_alike(outcome, before.at(place))) {
          checks.erase(place);
        }
      }
    }
  }

  void conclude(std::size_t place, Outcome changed, const Outcome& control, bool is_heap) {
    Outcome& outcome = m_outcomes[place];
    const bool loses = changed.share < outcome.share;
    if (outcome.status == CheckStatus::passed && !loses) {
      return;
    }
    const bool is_stray = is_stray_access(m_causes[place]);
    const bool is_shown = !is_stray && (outcome.status == CheckStatus::passed ||
                                        concerns_shown_run(outcome, changed, control));
    const std::string luck =
        fmt::format(" passes only while {}memory holds a lucky value.", is_stray ? "" : "unset ");
    if (outcome.status == CheckStatus::passed) {
      outcome = std::move(changed);
      outcome.finding.message += " It" + luck;
    } else if (loses) {
      outcome.share = changed.share;
      outcome.finding.message += is_shown ? "" : " Another run" + luck;
    }
    if (is_shown) {
      blame(outcome.finding, is_heap);
    }
    m_open.erase(place);
  }

  void blame(Finding& finding, bool is_heap) const {
    constexpr std::size_t most_named = 3;
    finding.advice =
        is_heap ? "Newly allocated memory is read before it is set: the result changes with what "
                  "it happens to hold. Give each element and each member a first value."
                : "A local variable, or a member of one, is read before it is set: the result "
                  "changes with what it happens to hold. Give each variable, element and member a "
                  "first value.";
    if (!is_heap && lacks_return()) {
      finding.advice =
          "A value is used that was never set: a local variable, or the result of a function that "
          "ends without `return`. Give each a value on every path.";
    }
    if (!is_heap && m_doubts.size() == 1 && m_doubts.front().message == "main") {
      finding.advice =
          "main must return an int, or its exit code is left to chance. Write `int main`, and end "
          "it with `return 0;`.";
    }
    std::set<std::string> named;
    for (const auto& [place, name] : m_doubts) {
      if (named.size() < most_named && named.insert(name).second) {
        finding.line_notes.push_back(
            {place, name.empty() || name == "main"
                        ? "The compiler warns that this function may give no result."
                        : fmt::format("The compiler warns that '{}' may be read before it is set.",
                                      name)});
        finding.location = finding.location.line > 0 ? finding.location : place;
      }
    }
  }

  const CheckRunner& m_runner;
  RubricItems m_items;
  std::vector<Outcome>& m_outcomes;
  const std::vector<FaultCause>& m_causes;
  Outcomes m_open;  ///< Nothing is proven of these yet
  std::vector<LineNote> m_doubts;
  bool m_needs_doubt = false;
};

}  // namespace

void expose_unset_values(const CheckRunner& runner, RubricItems items,
                         std::vector<Outcome>& outcomes, const std::vector<FaultCause>& causes) {
  Inquiry(runner, items, outcomes, causes).conduct();
}

}  // namespace gradekit
