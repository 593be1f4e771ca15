#pragma once

// The instructor's policy file, as docs/policy.md describes it.

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "gradekit/table.hpp"
#include "grading/calendar/time.hpp"

namespace gradekit {

/// A student or a submission, in the instructor's words.
struct Mention {
  std::string text;
  std::string where;  ///< "file:line"
};

struct SectionDeadline {
  Mention section;
  Instant due;
};

struct Deadline {
  Instant due;
  int grace_minutes = 0;
  double penalty_per_day = 0;  ///< In points
  std::optional<double> penalty_cap;
  Mention time_column;              ///< Of the roster. Its text may be empty
  bool overrules_platform = false;  ///< Even where the platform finds a submission less late
  bool ignores_late_commits = false;
  std::vector<SectionDeadline> sections;
};

struct Extension {
  Mention student;
  Instant due;
  int days = 0;  ///< If not 0, it ends so long after the student's usual deadline, and not at `due`
};

struct ManualPoints {
  Mention student;
  double points = 0;
  bool extra_credit = false;
  std::string reason;
};

struct Override {
  Mention student;
  double score = 0;
  double extra_credit = 0;
  std::string reason;
};

struct Team {
  std::vector<Mention> members;
  Mention submission;  ///< Which one counts, if the instructor says
};

struct Match {
  Mention submission;
  Mention student;
};

struct Policy {
  cctz::time_zone zone;
  DateOrder date_order = DateOrder::unknown;
  std::optional<Deadline> deadline;
  bool zero_if_missing = false;
  std::vector<Extension> extensions;
  std::vector<ManualPoints> points;
  std::vector<Override> overrides;
  std::vector<Team> teams;
  std::vector<Match> matches;
};

/// A text that is required, and not blank.
Mention read_mention(const Table& table, std::string_view key);
int read_count(const Table& table, std::string_view key, int least, int most, int fallback = 0);
/// The key `time_zone`, which is required.
cctz::time_zone read_time_zone(const Table& table);

/// A mistake is an Error with file, line and cause. Percentages are of `max_score`. With a course's
/// `zone`, the file need not name one.
Policy parse_policy(std::string_view bytes, const std::string& name, double max_score,
                    const std::optional<cctz::time_zone>& zone = std::nullopt);

}  // namespace gradekit
