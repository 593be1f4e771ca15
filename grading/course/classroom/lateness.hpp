#pragma once

// When each submission came and what that costs, by the policy and by what the platform knows.

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "grading/course/classroom/due_dates.hpp"
#include "grading/course/classroom/enrolment.hpp"
#include "grading/course/classroom/student.hpp"

namespace gradekit {

/// A time in the roster that cannot be read is an Error, with its line.
class Lateness {
public:
  /// It points to the roster and the policy.
  Lateness(Platform platform, const std::optional<Roster>& roster, const Policy& policy,
           const std::string& sheet_for_times);

  /// Whether the roster gives them a time of submission.
  bool has_time(const Member& member) const;
  /// Of their own submission. A time in the roster overrides the one in the download.
  std::optional<Instant> time_of(const Member& sender) const;
  /// The end of an extension or an override that the platform gave them.
  std::optional<Instant> own_due_date(const Member& member) const;

  /// The time that the roster or the download gives for the work that the partners share.
  std::optional<Instant> time_of(const Member& sender,
                                 const std::vector<const Member*>& partners) const;
  /// `due`, or the end of any later extension that the platform gave to one of them.
  Instant latest_due(const std::vector<const Member*>& partners, Instant due) const;

  /// Sets the time, the late mark and the penalty of a student for whom the submission of `sender`
  /// counts, as it does for all the `partners`. They have a `due_date` if the policy has a
  /// deadline.
  void judge(Student& student, const Member& sender, const std::vector<const Member*>& partners,
             std::optional<Instant> time, const std::optional<DueDate>& due_date);

  std::vector<Attention> attention() const;

private:
  std::optional<Instant> time_in(const Member& member, std::string_view cell) const;
  std::optional<Instant> time_in_roster(const Member& member) const;
  std::optional<Instant> due_in_worksheet(const Member& member) const;
  std::optional<Instant> usual_due_in_worksheet() const;
  std::optional<LateBy> platforms_view(const DownloadEntry& entry,
                                       const std::vector<const Member*>& partners) const;
  void charge(Student& student, Instant time, Instant platform_due, Instant due,
              const std::optional<LateBy>& view);

  Platform m_platform;
  const std::optional<Roster>& m_roster;
  const Policy& m_policy;
  std::string m_place_for_times;
  std::optional<std::size_t> m_time_column;
  std::optional<Instant> m_usual_due;
  std::vector<Attention> m_attention;
  std::vector<std::string> m_untimed;
  std::set<std::string> m_untimed_submissions;
};

}  // namespace gradekit
