#include "grading/authoring/handout/public_part.hpp"

#include "grading/assignment/rules.hpp"
#include "grading/assignment/secrets.hpp"
#include "harness/util/error.hpp"

namespace gradekit {
namespace {

void write_signatures(const Assignment& assignment, HiddenChecks hidden, HandoutWriter& handout) {
  Signatures signatures = read_signatures(assignment);
  if (hidden == HiddenChecks::omit) {
    signatures = public_signatures(std::move(signatures), assignment);
  }
  if (!signatures.mistakes.empty() || !signatures.stub.empty() || !signatures.builds_on.empty()) {
    handout.add_in_place({{"signatures.toml", signatures_text(signatures)}});
  }
  if (!signatures.mistakes.empty()) {
    handout.note_disclosure("what is said about the known mistakes that public checks can name");
  }
}

}  // namespace

PublicPart public_part(const Pipeline& pipeline, HiddenChecks hidden, ReferenceProgram reference) {
  const Assignment& assignment = pipeline.assignment();
  if (assignment.is_handout) {
    throw Error("{} is already a handout", assignment.argument);
  }
  HandoutWriter handout(assignment, assignment.seed, hidden, reference);
  write_specification(assignment, handout);
  for (const auto& kind : assignment.kinds) {
    kind->note_data(handout);
    kind->write_handout(handout, pipeline.environment());
  }
  write_interface_names(assignment, handout);
  write_signatures(assignment, hidden, handout);
  return handout.finish();
}

}  // namespace gradekit
