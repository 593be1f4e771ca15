#include "grading/authoring/handout/public_part.hpp"

#include <algorithm>

#include "grading/assignment/rules.hpp"
#include "harness/util/error.hpp"

namespace gradekit {
namespace {

void write_signatures(const Assignment& assignment, HiddenChecks hidden, HandoutWriter& handout) {
  Signatures signatures = read_signatures(assignment);
  const auto is_withheld = [&](const std::string& id) { return !handout.entry(id); };
  for (Signature& signature : signatures.mistakes) {
    std::erase_if(signature.fails, is_withheld);
  }
  std::erase_if(signatures.mistakes, [&](const Signature& signature) {
    return (hidden == HiddenChecks::omit && !signature.in_handout) ||
           std::ranges::any_of(signature.symptoms,
                               [&](const auto& symptom) { return is_withheld(symptom.first); });
  });
  std::erase_if(signatures.stub, [&](const auto& symptom) { return is_withheld(symptom.first); });
  std::erase_if(signatures.builds_on, [&](const auto& entry) { return is_withheld(entry.first); });
  for (auto& [id, bases] : signatures.builds_on) {
    std::erase_if(bases, is_withheld);
  }
  if (!signatures.mistakes.empty() || !signatures.stub.empty() || !signatures.builds_on.empty()) {
    handout.add_in_place({{"signatures.toml", signatures_text(signatures)}});
  }
}

}  // namespace

PublicPart public_part(const Pipeline& pipeline, HiddenChecks hidden) {
  const Assignment& assignment = pipeline.assignment();
  if (assignment.is_handout) {
    throw Error("{} is already a handout", assignment.argument);
  }
  HandoutWriter handout(assignment, hidden);
  handout.top().set_integer("seed", static_cast<std::int64_t>(assignment.seed));
  write_specification(assignment, handout);
  for (const auto& kind : assignment.kinds) {
    kind->write_handout(handout, pipeline.workshop());
  }
  write_signatures(assignment, hidden, handout);
  return handout.finish();
}

}  // namespace gradekit
