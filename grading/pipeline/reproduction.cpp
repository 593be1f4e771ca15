#include "grading/pipeline/reproduction.hpp"

#include <algorithm>

#include "grading/intake/received_files.hpp"
#include "grading/pipeline/run_script.hpp"
#include "harness/util/encoding.hpp"
#include "harness/util/error.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

std::string failure_text(const std::string& id, const Finding& finding) {
  std::string text = fmt::format("{}: {}\n", id, finding.message);
  for (const auto& [label, part] : {std::pair{"Expected:", finding.expected},
                                    {"Actual:", finding.actual},
                                    {"Advice:", finding.advice}}) {
    if (!part.empty()) {
      text += fmt::format("{}{}{}\n", label, contains(part, "\n") ? '\n' : ' ',
                          trim_end(abridge(part, 2000)));
    }
  }
  return printable(text);
}

// Only a folder that this wrote before is replaced.
void make_room(const fs::path& folder) {
  if (fs::exists(folder / reproducer_marker)) {
    for (const char* part :
         {"build", "data", "expected", "given", "support", "wrong", "setup.sh", "run_in.txt"}) {
      remove_tree(folder / part);
    }
  } else if (fs::exists(folder) && (!fs::is_directory(folder) || !fs::is_empty(folder))) {
    throw Error("{} exists and is not empty; give --reproduce a new folder", folder.string());
  }
}

std::vector<std::string> public_ids(const Assignment& assignment, const Selection& selection) {
  std::vector<std::string> ids;
  for (const RubricItem& check : selected_checks(assignment, selection)) {
    if (!check.hidden) {
      ids.push_back(check.id);
    }
  }
  if (ids.empty()) {
    throw Error("a hidden check cannot be reproduced, as that would give it away");
  }
  return ids;
}

}  // namespace

std::optional<std::string> write_reproducer(const Pipeline& pipeline, const Submission& submission,
                                            Selection selection, const fs::path& folder) {
  const Assignment& assignment = pipeline.assignment();
  if (!fs::is_directory(selection.path)) {
    throw Error("a reproducer builds your files where they lie, so unpack {} first",
                selection.path);
  }
  const std::vector<std::string> ids = selection.only = public_ids(assignment, selection);
  selection.reproduce = true;
  const Workbench bench(pipeline.environment(), submission.files);
  const Examination examination =
      submission.refusal.empty() ? examine_on(assignment, bench, selection) : Examination{};
  if (!submission.refusal.empty() || !examination.build.failure.empty()) {
    throw Error("there is nothing to reproduce until your code builds");
  }
  const Outcome* failed = nullptr;
  for (const Outcome& outcome : examination.outcomes) {
    if (!went_wrong(outcome.status) || std::ranges::count(ids, outcome.id) == 0) {
      continue;
    }
    const Reproducer& reproducer = outcome.reproducer;
    if (!reproducer.files.empty()) {
      const Build build =
          reproducer.sources.empty()
              ? bench.with_sanitizers(reproducer.variant.sanitizers).program(reproducer.program)
              : build_for_checks(assignment, bench, {selection.seed, {outcome.id}});
      FileSet files =
          with_script(outcome, bench, build, fs::absolute(selection.path) / submission.root);
      files["failure.txt"] = failure_text(outcome.id, outcome.finding);
      files[reproducer_marker] = "A folder with this file in it is no part of a submission.\n";
      make_room(folder);
      write_folder(folder, files);
      make_executable(folder / "run.sh");
      return outcome.id;
    }
    failed = failed != nullptr ? failed : &outcome;
  }
  if (failed != nullptr) {
    throw Error("{} fails, but not in a run that can be written out: {}", failed->id,
                printable_line(failed->finding.message));
  }
  return std::nullopt;
}

}  // namespace gradekit
