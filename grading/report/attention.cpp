#include "grading/report/attention.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "harness/util/text.hpp"

namespace gradekit {
namespace {

struct ConcernRow {
  Concern cause;
  std::string_view name;
  std::string_view heading;
  bool is_doubt = false;
};

constexpr ConcernRow concerns[] = {
    {Concern::asked_by_check, "asked_by_check", "Needs a person's judgement", true},
    {Concern::uncertain_sender, "uncertain_sender", "Sender or last attempt uncertain", true},
    {Concern::several_submissions, "several_submissions", "Partners with several submissions",
     true},
    {Concern::late_without_time, "late_without_time", "Marked late, time unknown", true},
    {Concern::no_time, "no_time", "Time of submission unknown", true},
    {Concern::no_submission, "no_submission", "No submission"},
    {Concern::not_a_submission, "not_a_submission", "Not a submission"},
    {Concern::not_on_roster, "not_on_roster", "Not on the roster"},
    {Concern::unknown_partners, "unknown_partners", "A group's download, partners unknown"},
    {Concern::unused_extension, "unused_extension", "Extension not used"},
    {Concern::unused_tournament_points, "unused_tournament_points", "Tournament points not given"},
    {Concern::changed_since_tournament, "changed_since_tournament", "Changed since the tournament",
     true},
    {Concern::unmarked, "unmarked", "Still to mark by hand"},
    {Concern::outdated_marks, "outdated_marks", "Marks that need another look"},
    {Concern::conflicting_marks, "conflicting_marks", "Marks in conflict"},
    {Concern::unused_marks, "unused_marks", "Marks that count for nothing"},
    {Concern::above_maximum, "above_maximum", "Above the maximum"},
    {Concern::lateness_disagrees, "lateness_disagrees",
     "The policy and the platform disagree on lateness"},
    {Concern::platform_extension, "platform_extension", "Extension taken from the worksheet"},
    {Concern::not_downloaded, "not_downloaded", "Submitted, but not found in the download"},
    {Concern::reopened, "reopened", "Attempt reopened"},
    {Concern::draft, "draft", "Draft, never submitted"},
    {Concern::unread_roster_row, "unread_roster_row", "Roster row taken for no student"},
    {Concern::unread_status, "unread_status",
     "Not checked, since the worksheet has no Status in English"},
    {Concern::unread_clone, "unread_clone", "Repository not read"},
    {Concern::uncommitted_changes, "uncommitted_changes", "Uncommitted changes"},
    {Concern::backdated_commit, "backdated_commit", "Commit may be backdated", true},
    {Concern::commit_pushed_later, "commit_pushed_later",
     "Commit older than a collection that lacked it"},
    {Concern::forced_push, "forced_push", "History replaced by a forced push"},
    {Concern::late_upload_replaces, "late_upload_replaces",
     "A partner's later upload makes the team late"},
    {Concern::incomplete_ledger, "incomplete_ledger", "Ledger of late days incomplete", true},
};

const ConcernRow& row_of(Concern cause) {
  return *std::ranges::find(concerns, cause, &ConcernRow::cause);
}

}  // namespace

bool Attention::bears_on(const std::string& id) const {
  return !id.empty() && (ids.empty() ? who == id : std::ranges::count(ids, id) > 0);
}

std::string heading_of(Concern cause) {
  return std::string(row_of(cause).heading);
}

bool puts_score_in_doubt(Concern cause) {
  return row_of(cause).is_doubt;
}

std::string_view concern_name(Concern cause) {
  return row_of(cause).name;
}

std::optional<Concern> concern_named(std::string_view name) {
  const auto* row = std::ranges::find(concerns, name, &ConcernRow::name);
  return row == std::end(concerns) ? std::nullopt : std::optional(row->cause);
}

std::vector<Attention> asked_by_checks(const Result& result) {
  std::map<std::string, std::vector<std::string>> reasons;
  for (const CheckResult& check : result.checks) {
    if (!check.needs_person.empty()) {
      reasons[check.needs_person].push_back(check.id);
    }
  }
  std::vector<Attention> items;
  items.reserve(reasons.size());
  for (const auto& [reason, ids] : reasons) {
    items.push_back({Concern::asked_by_check, result.sender.id,
                     fmt::format("{} ({})", reason, join(ids, ", "))});
  }
  return items;
}

}  // namespace gradekit
