#pragma once

// One submission's grade. Text that came from a student has been through `printable`, and still
// needs the escaping of whatever page, sheet or command it goes into.

#include <cstdint>
#include <string>
#include <vector>

#include "harness/model/build.hpp"
#include "harness/model/outcome.hpp"

namespace gradekit {

enum class ResultStatus { graded, build_failed, refused, grader_error };
enum class Audience { student, instructor };

struct CheckResult {
  std::string id;
  std::string title;
  CheckStatus status = CheckStatus::skipped;
  double share = 0;  ///< From 0 to 1. It is kept so that a new rubric needs no new run
  double score = 0;
  double max_score = 0;
  bool hidden = false;
  bool extra_credit = false;
  Finding finding;
  std::string hint;     ///< Only under a wrong answer
  std::string mistake;  ///< The instructor's words for the known mistake that this failure matches
  std::string replay;   ///< The command that runs just this check
  std::string symptom;  ///< Equal for submissions that give the same wrong answers
  std::string needs_person;
  std::string follows;       ///< The id of a failure from which this one may only follow
  bool not_started = false;  ///< What it calls is missing, or it fails just as the stub does
  bool by_hand = false;      ///< A person gives its score
};

/// What the result depends on.
struct Provenance {
  std::uint64_t seed = 0;
  std::string compiler;
  std::string gradekit;  ///< Its version
  std::string submission_digest;
  std::string assignment_digest;
  std::string grader_digest;  ///< Pipeline::digest()
  std::vector<std::string> barriers;
};

/// A change that the class's policy makes to a grade.
struct Adjustment {
  std::string kind;  ///< "late", "manual", "override", "tournament", "retake" or "excused"
  double points = 0;
  bool extra_credit = false;
  std::string reason;
};

/// Who sent it, and when. Empty from `check`.
struct Sender {
  std::string id;
  std::string name;
  std::vector<std::string> partners;
  std::string submitted_at;  ///< ISO 8601, if known
  bool late = false;
  std::string commit;  ///< The one that was graded, if the submission is a git clone
  int days_late = 0;   ///< After their own deadline, whether or not late days pay for them
  /// Sentences for this student alone, on their commits and their late days.
  std::vector<std::string> notes;
};

struct Result {
  std::string assignment;
  std::string title;
  ResultStatus status = ResultStatus::graded;
  std::string message;  ///< Why, unless the status is `graded`
  double score = 0;     ///< After adjustments. Like max_score, it leaves extra credit out
  double max_score = 0;
  double extra_credit = 0;
  double max_extra_credit = 0;
  double withheld_points = 0;  ///< Of hidden checks that were not at hand, and are not in max_score
  std::vector<CheckResult> checks;
  std::vector<Diagnostic> diagnostics;
  std::vector<std::string> notes;
  std::string root;  ///< Submission::root
  Sender sender;
  std::vector<Adjustment> adjustments;
  Provenance provenance;
  std::vector<LineNote> warnings;  ///< The compiler's. They cost nothing
  std::vector<LineNote> comments;  ///< The markers', where they belong to no check
  /// Public checks as they would be if there were no hidden ones, where that differs. A student
  /// reads these words, and gets the points of `checks`.
  std::vector<CheckResult> without_hidden;

  // For reports alone: the JSON has none of these.
  FileSet sources;                ///< Submission::files
  std::vector<std::string> news;  ///< What was mended or broken since the last run
  /// All that a student may read of a grader's error, as `message` may quote a hidden input.
  std::string public_message;
};

}  // namespace gradekit
