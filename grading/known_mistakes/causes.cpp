#include "grading/known_mistakes/causes.hpp"

#include <algorithm>

namespace gradekit {
namespace {

void add_bases(const std::string& id, const BuildsOn& builds_on, std::set<std::string>& all) {
  const auto found = builds_on.find(id);
  if (found == builds_on.end()) {
    return;
  }
  for (const std::string& base : found->second) {
    if (all.insert(base).second) {
      add_bases(base, builds_on, all);
    }
  }
}

std::string named_cause(const std::string& id, const Signatures& signatures,
                        const std::vector<RubricItem>& rubric,
                        const std::map<std::string, std::string>& named) {
  for (const RubricItem& check : rubric) {
    const auto fails_it = [&](const Signature& signature) {
      return signature.says == named.at(check.id) && signature.fails.contains(id);
    };
    if (!check.hidden && named.contains(check.id) &&
        std::ranges::any_of(signatures.mistakes, fails_it)) {
      return check.id;
    }
  }
  return "";
}

}  // namespace

std::vector<std::string> failing_bases(const std::string& id, const BuildsOn& builds_on,
                                       const std::vector<RubricItem>& rubric,
                                       const std::vector<Outcome>& outcomes) {
  std::set<std::string> bases;
  add_bases(id, builds_on, bases);
  std::vector<std::string> failing;
  for (const RubricItem& check : rubric) {
    const auto outcome = std::ranges::find(outcomes, check.id, &Outcome::id);
    if (bases.contains(check.id) && !check.hidden && outcome != outcomes.end() &&
        went_wrong(outcome->status)) {
      failing.push_back(check.id);
    }
  }
  return failing;
}

std::map<std::string, std::string> find_causes(const Signatures& signatures,
                                               const std::vector<RubricItem>& rubric,
                                               const std::vector<Outcome>& outcomes,
                                               const std::map<std::string, std::string>& named) {
  const auto bases_of = [&](const std::string& id) {
    return failing_bases(id, signatures.builds_on, rubric, outcomes);
  };
  std::map<std::string, std::string> causes;
  for (const Outcome& outcome : outcomes) {
    // What is missing is its own cause.
    if (!went_wrong(outcome.status) || outcome.missing || named.contains(outcome.id)) {
      continue;
    }
    std::string cause = named_cause(outcome.id, signatures, rubric, named);
    for (const std::string& base : bases_of(outcome.id)) {
      if (cause.empty() && (named.contains(base) || bases_of(base).empty())) {
        const std::string deeper = named_cause(base, signatures, rubric, named);
        cause = deeper.empty() || named.contains(base) ? base : deeper;
      }
    }
    if (!cause.empty()) {
      causes[outcome.id] = cause;
    }
  }
  return causes;
}

}  // namespace gradekit
