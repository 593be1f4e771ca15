#include "grading/known_mistakes/recognition.hpp"

#include <algorithm>

#include "grading/known_mistakes/causes.hpp"
#include "harness/source/lexing.hpp"

namespace gradekit {
namespace {

using Candidates = std::vector<const Signature*>;

std::string group_of(const std::string& id) {
  return id.substr(0, id.find('.'));
}

bool has_symptom(const Signature& signature, const Outcome& outcome) {
  const auto found = signature.symptoms.find(outcome.id);
  return went_wrong(outcome.status) && found != signature.symptoms.end() &&
         !found->second.empty() && found->second == outcome.symptom;
}

bool shows_every_symptom(const Signature& signature, const std::vector<Outcome>& outcomes) {
  bool has_evidence = false;
  for (const auto& [id, symptom] : signature.symptoms) {
    const auto outcome = std::ranges::find(outcomes, id, &Outcome::id);
    if (outcome == outcomes.end() || !went_wrong(outcome->status) ||
        (!symptom.empty() && symptom != outcome->symptom)) {
      return false;
    }
    has_evidence = has_evidence || !symptom.empty();
  }
  return has_evidence;
}

bool leaves_failure_unexplained(const Signature& signature, const Candidates& candidates,
                                const std::vector<Outcome>& outcomes) {
  std::set<std::string> groups;
  for (const auto& [id, symptom] : signature.symptoms) {
    groups.insert(group_of(id));
  }
  return std::ranges::any_of(outcomes, [&](const Outcome& outcome) {
    return went_wrong(outcome.status) && !outcome.missing &&
           groups.contains(group_of(outcome.id)) &&
           std::ranges::none_of(candidates, [&](const Signature* other) {
             return other->fails.contains(outcome.id);
           });
  });
}

// Whether `cause` fails every check by which `signature` is known.
bool accounts_for(const Signature& cause, const Signature& signature) {
  return std::ranges::all_of(
      signature.symptoms, [&](const auto& symptom) { return cause.fails.contains(symptom.first); });
}

// On how many checks the submission and the mistake differ in passing or failing.
std::ptrdiff_t misfit(const Signature& signature, const std::vector<Outcome>& outcomes) {
  return std::ranges::count_if(outcomes, [&](const Outcome& outcome) {
    return !outcome.missing && went_wrong(outcome.status) != signature.fails.contains(outcome.id);
  });
}

bool has_rival(const Signature& signature, const Candidates& candidates,
               const std::vector<Outcome>& outcomes) {
  return std::ranges::any_of(candidates, [&](const Signature* other) {
    // Two ways to make one mistake share their words, so either is the right thing to say.
    if (other->says == signature.says || !accounts_for(*other, signature)) {
      return false;
    }
    return !accounts_for(signature, *other) ||
           misfit(*other, outcomes) <= misfit(signature, outcomes);
  });
}

// A mistake is not sure while a check that it builds on fails, unless it would fail that one too.
bool may_be_an_effect(const Signature& signature, const Signatures& signatures,
                      const std::vector<RubricItem>& rubric, const std::vector<Outcome>& outcomes) {
  return std::ranges::any_of(signature.symptoms, [&](const auto& symptom) {
    return std::ranges::any_of(
        failing_bases(symptom.first, signatures.builds_on, rubric, outcomes),
        [&](const std::string& base) { return !signature.fails.contains(base); });
  });
}

// Where nobody has said what builds on what, any check may build on the earlier ones of its group.
bool comes_after_another(const Signature& signature, const Candidates& all,
                         const std::vector<RubricItem>& rubric) {
  const auto first_check = [&](const Signature& one) {
    return std::ranges::find_if(
        rubric, [&](const RubricItem& check) { return one.symptoms.contains(check.id); });
  };
  const auto own = first_check(signature);
  return own != rubric.end() && std::ranges::any_of(all, [&](const Signature* other) {
           const auto earlier = first_check(*other);
           return earlier < own && other->says != signature.says &&
                  group_of(earlier->id) == group_of(own->id);
         });
}

// Brings outcomes to what matching_mistakes needs. False when no mistake could match anyway.
bool complete(std::vector<Outcome>& outcomes, const Signatures& signatures,
              const std::vector<RubricItem>& rubric, std::uint64_t seed, const Rerun& rerun) {
  const auto any_pair = [&](const auto& test) {
    return std::ranges::any_of(signatures.mistakes, [&](const Signature& signature) {
      return std::ranges::any_of(outcomes,
                                 [&](const Outcome& one) { return test(signature, one); });
    });
  };
  const auto run_again = [&](const std::vector<std::string>& ids) {
    for (Outcome& outcome : ids.empty() ? std::vector<Outcome>() : rerun(ids, signatures.seed)) {
      std::erase_if(outcomes, [&](const Outcome& old) { return old.id == outcome.id; });
      outcomes.push_back(std::move(outcome));
    }
  };
  std::vector<std::string> failed;
  std::vector<std::string> not_run;
  for (const RubricItem& check : rubric) {
    const auto outcome = std::ranges::find(outcomes, check.id, &Outcome::id);
    if (outcome == outcomes.end()) {
      not_run.push_back(check.id);
    } else if (went_wrong(outcome->status) && !outcome->missing) {
      failed.push_back(check.id);
    }
  }
  if (!any_pair([](const Signature& signature, const Outcome& outcome) {
        return went_wrong(outcome.status) && signature.symptoms.contains(outcome.id);
      })) {
    return false;
  }
  if (seed != signatures.seed) {
    run_again(failed);
  }
  if (!any_pair(has_symptom)) {
    return false;
  }
  run_again(not_run);
  return true;
}

// As "f(", "'f'", "Class::f" or the first word. Elsewhere a name such as "at" may be a plain word,
// and before a dot or a colon it is that of a file, a class or a suite.
bool speaks_of(const std::string& text, const std::string& name) {
  return !name.empty() && std::ranges::any_of(find_mentions(text, name), [&](std::size_t at) {
    const char next = text[at + name.size()];
    return next == '(' || next == '\'' ||
           ((at == 0 || text[at - 1] == ':') && next != '.' && next != ':');
  });
}

FunctionDigests functions_named_in(const std::string& text, FunctionDigests functions) {
  std::erase_if(functions, [&](const auto& function) {
    return !speaks_of(text, function.first.substr(function.first.rfind(':') + 1));
  });
  return functions;
}

// Finished work can fail just as the stub does, as with a bare assert or a wrong `false`. So the
// functions that the failure names must be unchanged too: or else those that its test calls, or
// else main, or else all that there are to write.
bool has_code_of_stub(const Finding& finding, const FunctionDigests& placeholders,
                      const FunctionDigests& submission) {
  for (const FunctionDigests& concerned :
       {functions_named_in(finding.message + '\n' + finding.details, placeholders),
        functions_named_in(finding.call, placeholders), functions_named_in("main", placeholders),
        placeholders}) {
    if (!concerned.empty()) {
      return std::ranges::includes(submission, concerned);
    }
  }
  return false;
}

}  // namespace

Candidates matching_mistakes(const std::vector<Signature>& signatures,
                             const std::vector<Outcome>& outcomes) {
  Candidates candidates;
  for (const Signature& signature : signatures) {
    if (shows_every_symptom(signature, outcomes)) {
      candidates.push_back(&signature);
    }
  }
  // One that is ruled out explains nothing any more, which may rule out others.
  for (Candidates before; before != candidates;) {
    before = candidates;
    std::erase_if(candidates, [&](const Signature* signature) {
      return leaves_failure_unexplained(*signature, before, outcomes);
    });
  }
  const Candidates all = candidates;
  std::erase_if(candidates, [&](const Signature* one) { return has_rival(*one, all, outcomes); });
  return candidates;
}

bool is_not_started(const Signatures& signatures, const Outcome& outcome,
                    const FunctionDigests& submission) {
  const Finding& finding = outcome.finding;
  if (outcome.missing) {
    // With advice, a line of the student's, or a function of theirs that the error names, what is
    // missing was written, but cannot be used.
    const std::string error =
        finding.message + '\n' + finding.details.substr(0, finding.details.find('\n'));
    return finding.advice.empty() && finding.location.line == 0 &&
           std::ranges::includes(signatures.placeholders, functions_named_in(error, submission));
  }
  const auto stub = signatures.stub.find(outcome.id);
  return outcome.status == CheckStatus::failed && stub != signatures.stub.end() &&
         stub->second == outcome.symptom &&
         has_code_of_stub(finding, signatures.placeholders, submission);
}

std::map<std::string, std::string> name_mistakes(const Signatures& signatures,
                                                 const std::vector<RubricItem>& rubric,
                                                 std::vector<Outcome> outcomes, std::uint64_t seed,
                                                 const Rerun& rerun) {
  std::set<std::string> reported;
  for (const Outcome& outcome : outcomes) {
    if (went_wrong(outcome.status)) {
      reported.insert(outcome.id);
    }
  }
  std::map<std::string, std::string> words;
  if (!complete(outcomes, signatures, rubric, seed, rerun)) {
    return words;
  }
  Candidates named = matching_mistakes(signatures.mistakes, outcomes);
  const Candidates matching = named;
  std::erase_if(named, [&](const Signature* one) {
    return signatures.builds_on.empty() ? comes_after_another(*one, matching, rubric)
                                        : may_be_an_effect(*one, signatures, rubric, outcomes);
  });
  for (const Signature* signature : named) {
    for (const auto& [id, symptom] : signature->symptoms) {
      if (reported.contains(id)) {
        words.emplace(id, signature->says);
      }
    }
  }
  return words;
}

}  // namespace gradekit
