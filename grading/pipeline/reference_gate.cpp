#include "grading/pipeline/reference_gate.hpp"

#include <algorithm>

#include "grading/intake/submission.hpp"
#include "grading/pipeline/examination.hpp"
#include "harness/toolchain/cache.hpp"
#include "harness/util/digest.hpp"
#include "harness/util/error.hpp"

namespace gradekit {
namespace {

// The details stay out of it: a student may be reading, and the check may be hidden.
[[noreturn]] void reject(const std::string& fault, const Assignment& assignment,
                         Selection selection, const std::string& id) {
  selection.path = assignment.home.show(assignment.reference);
  throw Error(
      "{}\nThis shows why: {}\nTo go on without a reference that passes, set "
      "'reference_must_pass = false' at the top of {}.",
      fault, replay_command(assignment, selection, id), assignment.home.show(assignment.file));
}

}  // namespace

FileSet received_reference(const Assignment& assignment) {
  const FileSet files = submitted_files(assignment, assignment.reference);
  Submission reference = receive_files(files, assignment);
  // An assignment that does without a reference may leave its folder empty.
  if (!reference.refusal.empty() && !files.empty()) {
    throw Error("the reference solution in {} would be refused as a submission. {}",
                assignment.home.show(assignment.reference), reference.refusal);
  }
  return std::move(reference.files);
}

void require_to_pass(const Workbench& reference, const Assignment& assignment,
                     const Selection& selection, const std::string& digest) {
  const auto key_of = [&](const std::string& id) {
    return "reference-passes-" + digest_of(digest, selection.seed.value_or(assignment.seed), id);
  };
  Selection untried{selection.seed};
  for (const RubricItem& check : selected_checks(assignment, selection)) {
    if (!Cache::get().find(key_of(check.id))) {
      untried.only.push_back(check.id);
    }
  }
  if (untried.only.empty()) {
    return;
  }
  // A check that was skipped for the reference would prove nothing.
  const Examination examination = examine_on(without_prerequisites(assignment), reference, untried);
  if (!examination.build.failure.empty()) {
    reject("the reference solution does not build", assignment, selection, untried.only.front());
  }
  for (const Outcome& outcome : examination.outcomes) {
    if (went_wrong(outcome.status)) {
      reject(fmt::format("{}: the reference solution fails the check '{}', so one of them is wrong",
                         std::ranges::find(assignment.checks, outcome.id, &RubricItem::id)->where,
                         outcome.id),
             assignment, selection, outcome.id);
    }
    Cache::get().store(key_of(outcome.id), "passed");
  }
}

}  // namespace gradekit
