#pragma once

// What a person should look at. Its cause is a value, which is put into words only to be shown.

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "grading/result/result.hpp"

namespace gradekit {

/// Each has a row in the table of attention.cpp.
enum class Concern {
  asked_by_check,
  uncertain_sender,
  several_submissions,
  late_without_time,
  no_time,
  no_submission,
  not_a_submission,
  not_on_roster,
  unknown_partners,
  unused_extension,
  unused_tournament_points,
  changed_since_tournament,
  unmarked,
  outdated_marks,
  conflicting_marks,
  unused_marks,
  above_maximum,
  lateness_disagrees,
  platform_extension,
  not_downloaded,
  reopened,
  draft,
  unread_roster_row,
  unread_status,
  unread_clone,
  uncommitted_changes,
  backdated_commit,
  commit_pushed_later,
  forced_push,
  late_upload_replaces,
  incomplete_ledger,
};

/// A refusal, a failed build, a grader's error and lateness need none: they are part of a grade.
struct Attention {
  Concern cause;
  std::string who;
  std::string detail;
  /// Of the students or submissions whose grades it bears on, where `who` is not that one id.
  std::vector<std::string> ids;

  bool bears_on(const std::string& id) const;
};

/// "No submission", "Not on the roster".
std::string heading_of(Concern cause);
/// Whether the score may be wrong, and only a person can tell.
bool puts_score_in_doubt(Concern cause);

/// As it is stored: "no_submission".
std::string_view concern_name(Concern cause);
/// Nothing for an unknown word.
std::optional<Concern> concern_named(std::string_view name);

/// What the checks ask a person to look at: one for each reason, with the checks that give it.
std::vector<Attention> asked_by_checks(const Result& result);

}  // namespace gradekit
