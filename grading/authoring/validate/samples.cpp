#include "grading/authoring/validate/samples.hpp"

#include <algorithm>

#include "grading/assignment/rules.hpp"
#include "grading/known_mistakes/signatures.hpp"
#include "harness/util/error.hpp"
#include "harness/util/text.hpp"
#include "harness/workbench/edited_solutions.hpp"

namespace gradekit {
namespace {

void read_mistake(const Table& entry, const Assignment& assignment, Sample& sample) {
  sample.words = trim(entry.text("says"));
  if (sample.words.empty()) {
    entry.reject("says", "'says' is what the student is told, so it cannot be empty");
  }
  sample.caught_by = entry.texts("caught_by");
  if (sample.caught_by.empty()) {
    entry.reject("caught_by", "'caught_by' must name the checks that are meant to catch this");
  }
  for (const std::string& id : sample.caught_by) {
    if (std::ranges::count(assignment.checks, id, &RubricItem::id) == 0) {
      entry.reject("caught_by", no_such_check(assignment.checks, id));
    }
  }
}

Sample read_sample(const EditedSolution& solution, const Assignment& assignment,
                   const FileSet& reference) {
  const Table& entry = solution.entry;
  Sample sample{.kind = solution.is_mistake ? Sample::Kind::mistake : Sample::Kind::variant,
                .id = solution.id,
                .files = solution.files,
                .where = entry.where()};
  if (solution.is_mistake) {
    read_mistake(entry, assignment, sample);
  } else {
    sample.words = trim(entry.text("about", ""));
  }
  entry.reject_unknown_keys();
  if (sample.files == reference) {
    entry.reject("id", "this is the same as the reference: it needs an edit that changes it");
  }
  return sample;
}

}  // namespace

std::vector<Sample> load_samples(const Assignment& assignment) {
  if (assignment.is_handout) {
    throw Error("this is a handout, which holds no reference solution");
  }
  std::vector<Sample> samples;
  samples.push_back(
      {.id = "reference", .files = submitted_files(assignment, assignment.reference)});
  if (!assignment.stub.empty()) {
    samples.push_back({.kind = Sample::Kind::stub,
                       .id = "stub",
                       .files = submitted_files(assignment, assignment.stub)});
  }
  if (assignment.mistakes.empty()) {
    return samples;
  }
  const Table top =
      Table::parse(read_file(assignment.mistakes), assignment.home.show(assignment.mistakes));
  read_format(top);
  const FileSet reference = samples.front().files;
  for (const EditedSolution& solution :
       read_edited_solutions(top, reference, assignment.specification.build.course)) {
    samples.push_back(read_sample(solution, assignment, reference));
  }
  // A slip in this table is told now, and not after every sample has run.
  read_builds_on(top, assignment);
  top.reject_unknown_keys();
  return samples;
}

std::string folder_name(const Sample& sample) {
  if (sample.kind == Sample::Kind::variant) {
    return "variant-" + sample.id;
  }
  return sample.kind == Sample::Kind::mistake ? "mistake-" + sample.id : sample.id;
}

}  // namespace gradekit
