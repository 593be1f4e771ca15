// A warning or a declaration only says where to look. The proof is an experiment: the same check,
// on the same code but for the value that a variable starts with, ends another way every time.

#include "harness/checks/memory/unset_values.hpp"

#include <fmt/core.h>
#include <re2/re2.h>

#include <algorithm>

#include "harness/checks/memory/suspects.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

using Kind = Suspect::Kind;
using Suspects = std::span<const Suspect>;
/// Outcomes by the place of their check among the items.
using Outcomes = std::map<std::size_t, Outcome>;

template <class Wanted>
std::vector<Suspect> those(std::vector<Suspect> suspects, const Wanted& wanted) {
  std::erase_if(suspects, [&](const Suspect& suspect) { return !wanted(suspect); });
  return suspects;
}

// The patterns that unset memory holds make huge numbers, and so do sums of them.
bool shows_garbage(const Outcome& outcome) {
  static const RE2 garbage(R"(\d{8}|\de\+\d\d|\bnan\b|not a valid value)");
  const Finding& finding = outcome.finding;
  return RE2::PartialMatch(finding.actual + finding.message, garbage) &&
         !RE2::PartialMatch(finding.expected, garbage);
}

std::string sentence_about(const Suspect& suspect) {
  const std::string quoted = "'" + suspect.name + "'";
  if (suspect.kind == Kind::local || suspect.kind == Kind::member) {
    return fmt::format("{} {} is declared without a value, and is read before it is set.",
                       suspect.kind == Kind::local ? "The variable" : "The member", quoted);
  }
  return fmt::format("The memory that {} gets from {} has no value, and is read before it is set.",
                     suspect.name.empty() ? "this line" : quoted,
                     suspect.kind == Kind::malloc_call ? "malloc" : "new");
}

void blame(Finding& finding, const Suspect* suspect) {
  if (suspect == nullptr) {
    finding.advice =
        "Memory from new, malloc or realloc is read before it is set: the result "
        "changes with what that memory held before.";
    return;
  }
  const Location& place = suspect->location;
  finding.advice =
      fmt::format("The result changes with whatever {} happens to hold, so give it a first value.",
                  suspect->name.empty() ? "that memory" : "'" + suspect->name + "'");
  finding.line_notes.push_back({place, sentence_about(*suspect)});
  finding.location = finding.location.line > 0 ? finding.location : place;
}

class Inquiry {
public:
  Inquiry(const Workbench& submission, RubricItems items, std::vector<Outcome>& outcomes,
          const RunChecks& run)
      : m_submission(submission), m_items(items), m_outcomes(outcomes), m_run(run) {
    for (std::size_t i = 0; i < outcomes.size(); ++i) {
      if (!outcomes[i].missing) {
        m_open[i] = outcomes[i];
      }
    }
  }

  void try_locals(Suspects suspects, Filling filling) {
    for (auto& [place, proof] : prove(m_submission, open(true), suspects, filling)) {
      // Another value in it may not be had without gradekit, but the compiler's doubt may.
      proof.outcome.reproducer.files["setup.sh"] += fmt::format(
          "require_set {} {}\n", shell_word(proof.culprit->location.file), proof.culprit->name);
      close(place, std::move(proof.outcome), proof.culprit);
    }
  }

  // For checks that have failed anyway, this only finds the cause.
  void explain_failures(Suspects suspects) {
    for (const auto& [place, proof] : prove(m_submission, failed(), suspects, Filling::zero)) {
      close(place, {}, proof.culprit);
    }
  }

  // This needs no new build, until there is something to name.
  void try_heap(Suspects suspects, bool also_passed) {
    MemoryMode mode = m_submission.workshop().specification().limits.memory;
    mode.heap_fill = large_byte;
    const Workbench refilled(m_submission.workshop().in_mode(mode), m_submission.files());
    Outcomes changed = changes(m_submission, also_passed ? open(false) : failed(), refilled);
    const auto proofs = prove(refilled, changed, suspects, Filling::zero);
    for (auto& [place, outcome] : changed) {
      outcome.reproducer.files["setup.sh"] +=
          fmt::format("ASAN_OPTIONS+=:malloc_fill_byte={}\n", large_byte);
      close(place, std::move(outcome), proofs.contains(place) ? proofs.at(place).culprit : nullptr);
    }
  }

private:
  struct Proof {
    const Suspect* culprit = nullptr;
    Outcome outcome;  ///< With the other value in it
  };

  // Each run of a check with no points to lose is dear, and a report shows only the first few.
  Outcomes open(bool with_a_hang) const {
    constexpr int most_failures = 6;
    Outcomes chosen;
    int failures = 0;
    for (const auto& [place, outcome] : m_open) {
      const bool hung = outcome.status == CheckStatus::timed_out;
      if (outcome.share > 0 ||
          (went_wrong(outcome.status) && (!hung || std::exchange(with_a_hang, false)) &&
           ++failures <= most_failures)) {
        chosen[place] = outcome;
      }
    }
    return chosen;
  }

  Outcomes failed() const {
    Outcomes chosen = open(false);
    std::erase_if(chosen, [](const auto& one) { return !went_wrong(one.second.status); });
    return chosen;
  }

  // Runs the checks of `before` on `bench`, and returns the outcomes that differ.
  Outcomes differences(const Outcomes& before, const Workbench& bench) const {
    std::vector<RubricItem> items;
    for (const auto& [place, outcome] : before) {
      items.push_back(m_items[place]);
    }
    Outcomes different;
    auto earlier = before.begin();
    for (Outcome& now : items.empty() ? std::vector<Outcome>() : m_run(bench, items)) {
      const auto& [place, then] = *earlier++;
      if (!now.missing && (now.status != then.status || now.symptom != then.symptom)) {
        different[place] = std::move(now);
      }
    }
    return different;
  }

  // Those that differ on `other`, provided that one of them does so again, while `usual` still
  // gives it as `before`. Then it was not by chance.
  Outcomes changes(const Workbench& usual, const Outcomes& before, const Workbench& other) const {
    constexpr int most_tries = 3;
    Outcomes changed = differences(before, other);
    for (int tries = 0; tries < most_tries && !changed.empty(); ++tries) {
      const Outcomes one = {*before.find(changed.begin()->first)};
      if (!differences(one, other).empty() && differences(one, usual).empty()) {
        return changed;
      }
      changed.erase(changed.begin());
    }
    return {};
  }

  // For each check, a suspect whose value alone changes its outcome, if there is one.
  std::map<std::size_t, Proof> prove(const Workbench& usual, Outcomes before, Suspects suspects,
                                     Filling filling) const {
    constexpr int most_culprits = 3;
    const auto filled = [&](Suspects some) {
      return Workbench(usual.workshop(), with_values(usual.files(), some, filling));
    };
    std::map<std::size_t, Proof> proofs;
    if (suspects.empty()) {
      return proofs;
    }
    if (suspects.size() > 1) {
      const Outcomes affected = differences(before, filled(suspects));
      std::erase_if(before, [&](const auto& one) { return !affected.contains(one.first); });
    }
    const int rounds = std::min(most_culprits, static_cast<int>(suspects.size()));
    for (int round = 0; round < rounds && !before.empty(); ++round) {
      const std::size_t first = before.begin()->first;
      Suspects left = suspects;
      while (left.size() > 1) {
        const Suspects half = left.first(left.size() / 2);
        const bool matters = !differences({*before.begin()}, filled(half)).empty();
        left = matters ? half : left.subspan(half.size());
      }
      for (auto& [place, outcome] : changes(usual, before, filled(left))) {
        proofs[place] = {&left.front(), std::move(outcome)};
        before.erase(place);
      }
      before.erase(first);
    }
    return proofs;
  }

  // A check that passed takes the failure that it has with the other value.
  void close(std::size_t place, Outcome other, const Suspect* culprit) {
    Outcome& outcome = m_outcomes[place];
    if (outcome.status == CheckStatus::passed) {
      if (!went_wrong(other.status)) {
        return;
      }
      outcome = std::move(other);
      outcome.finding.message += " It passes only while unset memory holds a lucky value.";
    } else if (went_wrong(other.status)) {
      outcome.share = std::min(outcome.share, other.share);
    }
    blame(outcome.finding, culprit);
    m_open.erase(place);
  }

  const Workbench& m_submission;
  RubricItems m_items;
  std::vector<Outcome>& m_outcomes;
  const RunChecks& m_run;
  Outcomes m_open;  ///< Nothing is proven of these yet
};

}  // namespace

void expose_unset_values(const Workbench& submission, RubricItems items,
                         const std::vector<LineNote>& warned, std::vector<Outcome>& outcomes,
                         const RunChecks& run) {
  const std::vector<Suspect> all =
      find_suspects(submission.files(), submission.workshop().specification().build.interface_text);
  const auto is_doubted = [&](const Suspect& suspect) {
    const auto is_about_it = [&](const LineNote& note) {
      return note.message == suspect.name && note.location.file == suspect.location.file &&
             note.location.line == suspect.location.line;
    };
    return suspect.is_lent ||
           (suspect.kind == Kind::local && std::ranges::any_of(warned, is_about_it));
  };
  const bool has_garbage = std::ranges::any_of(outcomes, shows_garbage);
  Inquiry inquiry(submission, items, outcomes, run);
  for (const Filling filling : {Filling::large, Filling::zero}) {
    inquiry.try_locals(those(all, is_doubted), filling);
  }
  inquiry.explain_failures(those(all, [&](const Suspect& suspect) {
    return !is_doubted(suspect) && (suspect.is_likely || has_garbage);
  }));
  const auto on_heap = those(all, [](const Suspect& one) { return one.kind != Kind::local; });
  const auto reallocates = [](const auto& file) { return contains(file.second, "realloc"); };
  const bool is_likely = std::ranges::any_of(on_heap, &Suspect::is_likely) ||
                         std::ranges::any_of(submission.files(), reallocates);
  if (is_likely || !on_heap.empty()) {
    inquiry.try_heap(on_heap, is_likely);
  }
}

}  // namespace gradekit
