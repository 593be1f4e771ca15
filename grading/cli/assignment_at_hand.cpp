#include "grading/cli/assignment_at_hand.hpp"

#include <algorithm>

#include "harness/checks/calls/calls_kind.hpp"
#include "harness/checks/calls/judge_builder.hpp"
#include "harness/installation/installation.hpp"
#include "harness/util/error.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

fs::path handout_around(const fs::path& start) {
  std::error_code error;
  for (fs::path folder = fs::weakly_canonical(fs::absolute(start), error);
       folder.has_relative_path(); folder = folder.parent_path()) {
    if (fs::exists(folder / ".gradekit/assignment/assignment.toml", error)) {
      return folder;
    }
  }
  return {};
}

// A judge runs unconfined, and this folder may have come from a student. So its judge is used only
// if it was made here; for a bundled assignment, our own does as well.
Assignment load_foreign_handout(const fs::path& handout) {
  const auto calls = std::make_shared<CallsKind>();
  CheckKinds kinds = make_check_kinds();
  kinds.back() = calls;
  Assignment assignment =
      load_assignment(handout / ".gradekit/assignment", Completeness::required, kinds);
  JudgeRules& judge = calls->rules();
  if (assignment.is_handout && judge.sources.empty()) {
    if (judge.prebuilt_judge.empty()) {
      return assignment;
    }
    if (const auto own_copy = find_public_judge(read_file(judge.prebuilt_judge))) {
      judge.prebuilt_judge = *own_copy;
      return assignment;
    }
    if (std::ranges::count(bundled_assignments(), assignment.name) > 0) {
      judge.prebuilt_judge = find_or_build_judge(
          load_assignment(share_folder() / "cases" / assignment.name).kind<CallsKind>().rules());
      return assignment;
    }
  }
  throw Error(
      "{} carries programs of its own. If you trust them, run its ./check; otherwise name "
      "your copy of the assignment with --assignment",
      handout.string());
}

}  // namespace

Assignment assignment_at_hand(const std::string& named, const fs::path& submission) {
  if (!named.empty()) {
    return load_assignment(named);
  }
  const fs::path beside_runner = own_executable().parent_path().parent_path() / "assignment";
  if (fs::exists(beside_runner / "assignment.toml")) {
    return load_assignment(beside_runner);
  }
  for (const fs::path& start : {submission, fs::path(".")}) {
    if (const fs::path handout = handout_around(start); !handout.empty()) {
      return load_foreign_handout(handout);
    }
  }
  const auto bundled = bundled_assignments();
  throw Error(
      "this is not a handout, so name the assignment with --assignment: {}a folder or an "
      "assignment.toml",
      bundled.empty() ? "" : join(bundled, ", ") + ", ");
}

}  // namespace gradekit
