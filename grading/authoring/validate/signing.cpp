#include "grading/authoring/validate/signing.hpp"

#include <algorithm>

#include "grading/known_mistakes/recognition.hpp"

namespace gradekit {
namespace {

// A sample's outcomes, and the words that would be right for it.
struct Witness {
  const Sample* sample = nullptr;
  std::vector<Outcome> outcomes;
};

// Drops each signature that is named for a sample which does not have its mistake, and returns
// those samples' ids by the signature's.
std::map<std::string, std::string> drop_misleading(std::vector<Signature>& signatures,
                                                   const std::vector<Witness>& witnesses) {
  std::map<std::string, std::string> confusions;
  do {
    for (const Witness& witness : witnesses) {
      for (const Signature* named : matching_mistakes(signatures, witness.outcomes)) {
        if (named->says != witness.sample->words) {
          confusions.emplace(named->id, witness.sample->id);
        }
      }
    }
  } while (std::erase_if(signatures,
                         [&](const Signature& one) { return confusions.contains(one.id); }) > 0);
  return confusions;
}

void mark_for_handout(std::vector<Signature>& signatures, std::vector<Witness> witnesses,
                      const std::vector<RubricItem>& rubric) {
  const auto is_hidden = [&](const std::string& id) {
    return std::ranges::find(rubric, id, &RubricItem::id)->hidden;
  };
  for (Witness& witness : witnesses) {
    std::erase_if(witness.outcomes, [&](const Outcome& outcome) { return is_hidden(outcome.id); });
  }
  std::vector<Signature> shipped = signatures;
  std::erase_if(shipped, [&](const Signature& signature) {
    return std::ranges::any_of(signature.symptoms,
                               [&](const auto& symptom) { return is_hidden(symptom.first); });
  });
  drop_misleading(shipped, witnesses);
  for (Signature& signature : signatures) {
    signature.in_handout = std::ranges::count(shipped, signature.id, &Signature::id) > 0;
  }
}

Signature signature_of(const SampleRun& run) {
  const std::vector<std::string> failed = failed_ids(run);
  return {run.sample->id, run.sample->words, run.symptoms, {failed.begin(), failed.end()}};
}

std::set<std::string> words_for(const std::vector<Signature>& signatures, const SampleRun& run) {
  std::set<std::string> words;
  for (const Signature* named : matching_mistakes(signatures, run.examination.outcomes)) {
    words.insert(named->says);
  }
  return words;
}

std::string look_alike(const std::vector<Signature>& signatures, const SampleRun& run) {
  for (const Signature& other : signatures) {
    if (other.id != run.sample->id && !words_for({other}, run).empty()) {
      return other.id;
    }
  }
  return "another mistake";
}

std::map<std::string, std::string> symptoms_of_stub(const std::vector<SampleRun>& runs) {
  std::map<std::string, std::string> symptoms;
  for (const SampleRun& run : runs) {
    for (const Outcome& outcome : run.examination.outcomes) {
      if (run.sample->kind == Sample::Kind::stub && outcome.status == CheckStatus::failed &&
          !outcome.symptom.empty()) {
        symptoms[outcome.id] = outcome.symptom;
      }
    }
  }
  return symptoms;
}

BuildsOn builds_on_of(const Assignment& assignment) {
  const fs::path& file = assignment.mistakes;
  return file.empty() ? BuildsOn()
                      : read_builds_on(Table::parse(read_file(file), file), assignment);
}

}  // namespace

Signatures make_signatures(const Assignment& assignment, std::vector<SampleRun>& runs) {
  std::vector<Signature> signatures;
  std::vector<Witness> witnesses;
  std::vector<SampleRun*> signed_runs;
  for (SampleRun& run : runs) {
    if (run.seed == assignment.seed) {
      witnesses.push_back({run.sample, run.examination.outcomes});
    }
    if (std::ranges::all_of(run.symptoms, [](const auto& one) { return one.second.empty(); })) {
      run.why_unnamed = "no repeatable wrong answer";
    } else {
      signatures.push_back(signature_of(run));
      signed_runs.push_back(&run);
    }
  }
  const std::vector<Signature> all = signatures;
  const auto confusions = drop_misleading(signatures, witnesses);
  for (SampleRun* run : signed_runs) {
    if (!words_for(signatures, *run).contains(run->sample->words)) {
      const auto confusion = confusions.find(run->sample->id);
      run->why_unnamed = "looks like " + (confusion != confusions.end() ? confusion->second
                                                                        : look_alike(all, *run));
    }
  }
  mark_for_handout(signatures, witnesses, assignment.checks);
  return {assignment.seed, signatures, symptoms_of_stub(runs), builds_on_of(assignment)};
}

bool still_hold(const Signatures& stored, const Signatures& fresh,
                const std::vector<SampleRun>& runs) {
  const auto outline = [](const Signatures& signatures) {
    std::set<std::pair<std::string, bool>> entries;
    for (const Signature& signature : signatures.mistakes) {
      entries.emplace(signature.id, signature.in_handout);
    }
    return entries;
  };
  // Some of a stub's symptoms may differ from run to run.
  const auto kept = std::ranges::count_if(fresh.stub, [&](const auto& symptom) {
    return stored.stub.contains(symptom.first) && stored.stub.at(symptom.first) == symptom.second;
  });
  const bool knows_stub = 2 * static_cast<std::size_t>(kept) >= fresh.stub.size();
  if (outline(stored) != outline(fresh) || stored.builds_on != fresh.builds_on || !knows_stub) {
    return false;
  }
  return fresh.mistakes.empty() ||
         (stored.seed == fresh.seed && std::ranges::all_of(runs, [&](const SampleRun& run) {
            return run.seed != fresh.seed ||
                   words_for(stored.mistakes, run) == words_for(fresh.mistakes, run);
          }));
}

}  // namespace gradekit
