// The policy sets the deadline and the penalty. The platform knows each student's own deadline, and
// counts lateness on a clock that no time zone shifts. So where the two find different numbers of
// days, the smaller is charged and a person is told.

#include "grading/course/classroom/lateness.hpp"

#include <algorithm>
#include <map>

#include "harness/util/error.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

// A worksheet's times have no seconds, and a policy's deadline may have 59.
constexpr std::chrono::minutes clock_tolerance(2);

std::optional<std::size_t> find_time_column(const std::optional<Roster>& roster,
                                            const Policy& policy) {
  if (!policy.deadline) {
    return std::nullopt;
  }
  const auto& [title, where] = policy.deadline->time_column;
  if (title.empty()) {
    return roster ? roster->submitted : std::nullopt;
  }
  const auto column = roster ? roster->column(title) : std::nullopt;
  if (!column) {
    throw Error("{}: there is no roster with a column '{}'", where, title);
  }
  return column;
}

std::string late_in_words(int days) {
  return days == 0 ? "on time" : count_of(static_cast<std::size_t>(days), "day") + " late";
}

// A partner's row speaks of the sender's submission unless they sent another.
bool shares_upload(const Member& partner, const Member& sender) {
  return partner.sent == nullptr || partner.sent == sender.sent;
}

// Those whose status on the platform is that of the sender's submission.
std::vector<const Member*> holders_of(const Member& sender, std::vector<const Member*> partners) {
  if (sender.row != nullptr && !sender.sent_for_group) {
    return {&sender};
  }
  std::erase_if(partners, [&](const Member* partner) { return !shares_upload(*partner, sender); });
  return partners;
}

}  // namespace

Lateness::Lateness(Platform platform, const std::optional<Roster>& roster, const Policy& policy,
                   const std::string& sheet_for_times)
    : m_platform(platform),
      m_roster(roster),
      m_policy(policy),
      m_place_for_times("in a submitted_at column of " + sheet_for_times),
      m_time_column(find_time_column(roster, policy)),
      m_usual_due(usual_due_in_worksheet()) {}

std::optional<Instant> Lateness::time_in(const Member& member, std::string_view cell) const {
  if (trim(cell).empty() || trim(cell) == "-") {
    return std::nullopt;
  }
  try {
    return parse_time(cell, m_policy.zone, m_policy.date_order).instant;
  } catch (const Error& error) {
    throw Error("{}:{}: {}", m_roster->name, member.row->line, error.what());
  }
}

bool Lateness::has_time(const Member& member) const {
  return m_time_column && member.row != nullptr &&
         member.row->cells[*m_time_column].find_first_of("0123456789") != std::string::npos;
}

std::optional<Instant> Lateness::time_in_roster(const Member& member) const {
  if (!m_time_column || member.row == nullptr) {
    return std::nullopt;
  }
  // For a reopened attempt, Moodle gives the time at which it was reopened.
  if (member.row->record.state == SubmissionRecord::State::reopened &&
      m_time_column == m_roster->worksheet->submitted) {
    return std::nullopt;
  }
  return time_in(member, member.row->cells[*m_time_column]);
}

std::optional<Instant> Lateness::time_of(const Member& sender) const {
  const auto given = time_in_roster(sender);
  if (given || sender.sent->submitted_at.empty()) {
    return given;
  }
  return parse_time(sender.sent->submitted_at, m_policy.zone, DateOrder::unknown).instant;
}

std::optional<Instant> Lateness::due_in_worksheet(const Member& member) const {
  if (!m_policy.deadline || member.row == nullptr || !m_roster->worksheet ||
      !m_roster->worksheet->due) {
    return std::nullopt;
  }
  return time_in(member, member.row->cells[*m_roster->worksheet->due]);
}

// One override gives every row a due date. The assignment's own is the policy's, or else the
// commonest.
std::optional<Instant> Lateness::usual_due_in_worksheet() const {
  if (!m_roster) {
    return std::nullopt;
  }
  std::map<Instant, int> counts;
  for (const RosterRow& row : m_roster->rows) {
    if (const auto due = due_in_worksheet({.row = &row})) {
      if (std::chrono::abs(*due - m_policy.deadline->due) <= clock_tolerance) {
        return due;
      }
      ++counts[*due];
    }
  }
  const auto commonest =
      std::ranges::max_element(counts, {}, [](const auto& entry) { return entry.second; });
  return counts.empty() ? std::nullopt : std::optional(commonest->first);
}

std::optional<Instant> Lateness::own_due_date(const Member& member) const {
  if (member.row != nullptr && !member.row->record.extension.empty()) {
    return time_in(member, member.row->record.extension);
  }
  const auto due = due_in_worksheet(member);
  return due == m_usual_due ? std::nullopt : due;
}

// Of a group's members, it is the view of the one whom it finds least late.
std::optional<LateBy> Lateness::platforms_view(const DownloadEntry& entry,
                                               const std::vector<const Member*>& partners) const {
  if (entry.marked_late ||
      (m_platform == Platform::canvas && !entry.is_quiz && !entry.people[0].platform_id.empty())) {
    return LateBy::of_mark(entry.marked_late);
  }
  std::optional<LateBy> least;
  for (const Member* member : partners) {
    auto view = member->row != nullptr ? member->row->record.late_by : std::nullopt;
    // Two times on one clock tell as much as a status that cannot be read.
    if (const auto due = due_in_worksheet(*member); due && !view) {
      if (const auto time = time_in_roster(*member)) {
        const auto late = std::max(*time - own_due_date(*member).value_or(*due), cctz::seconds(0));
        view = {late, late};
      }
    }
    if (view && (!least || view->least < least->least)) {
      least = view;
    }
  }
  return least;
}

void Lateness::charge(Student& student, Instant time, Instant platform_due, Instant due,
                      const std::optional<LateBy>& view) {
  const int days = days_late(m_policy, due, time);
  int platform_days = days;
  bool is_later_by_mark = false;
  if (view && !m_policy.deadline->overrules_platform) {
    const Instant earliest = platform_due + view->least;
    const bool is_later = view->most && days > days_late(m_policy, due, platform_due + *view->most);
    if (is_later || time + clock_tolerance < earliest) {
      platform_days = days_late(m_policy, due, earliest);
      is_later_by_mark = !view->most;
      time = std::min(time, earliest);
    }
  }
  student.sender.days_late = charge_lateness(student.adjustments, m_policy, due, time);
  student.sender.late = student.sender.days_late > 0;
  // A mark does not say how late, so grace or an extension need not cover it.
  if (is_later_by_mark) {
    m_attention.push_back({Concern::lateness_disagrees, student.sender.id,
                           fmt::format("The platform marks it late, but its time, {}, is before "
                                       "the deadline. That time counts. Check whether it is that "
                                       "of an earlier attempt, and the policy's time_zone and due.",
                                       student.sender.submitted_at)});
  }
  if (is_later_by_mark || platform_days == days) {
    return;
  }
  if (student.sender.late && platform_days < days) {
    student.adjustments.late_reason = late_in_words(platform_days) + ", as the platform counts it";
  }
  m_attention.push_back(
      {Concern::lateness_disagrees, student.sender.id,
       fmt::format("By the policy it is {}, and by the platform {}. The smaller counts. A "
                   "worksheet has the time zone of whoever downloaded it, so check the policy's "
                   "time_zone and due. To go by the policy alone, set overrule_platform = true in "
                   "its [deadline].",
                   late_in_words(days), late_in_words(platform_days))});
}

std::optional<Instant> Lateness::time_of(const Member& sender,
                                         const std::vector<const Member*>& partners) const {
  auto time = time_of(sender);
  for (const Member* partner : partners) {
    time = time || !shares_upload(*partner, sender) ? time : time_in_roster(*partner);
  }
  return time;
}

Instant Lateness::latest_due(const std::vector<const Member*>& partners, Instant due) const {
  for (const Member* partner : partners) {
    due = std::max(due, own_due_date(*partner).value_or(due));
  }
  return due;
}

void Lateness::judge(Student& student, const Member& sender,
                     const std::vector<const Member*>& partners, std::optional<Instant> time,
                     const std::optional<DueDate>& due_date) {
  const auto view = platforms_view(*sender.sent, holders_of(sender, partners));
  student.sender.submitted_at = time && sender.sent->submitted_at.empty()
                                    ? format_time(*time, m_policy.zone)
                                    : sender.sent->submitted_at;
  if (!m_policy.deadline || !time) {
    student.sender.late = view && view->least.count() > 0;
    if (m_policy.deadline && student.sender.late) {
      m_attention.push_back(
          {Concern::late_without_time, student.sender.id,
           "The download says only LATE, so no penalty was taken. Give the time " +
               m_place_for_times + '.'});
    } else if (m_policy.deadline && (!view || m_policy.deadline->overrules_platform)) {
      m_untimed.push_back(student.sender.id);
      m_untimed_submissions.insert(sender.sent->id);
    }
    return;
  }
  student.sender.submitted_at = format_time(*time, m_policy.zone);
  const Instant platform_due =
      latest_due(partners, std::min(m_policy.deadline->due, due_date->usual));
  const Instant policy_due = due_date->own;
  const Instant due = std::max(platform_due, policy_due);
  if (days_late(m_policy, due, *time) < days_late(m_policy, policy_due, *time)) {
    m_attention.push_back(
        {Concern::platform_extension, student.sender.id,
         cctz::format("Moodle gave them until %Y-%m-%d %H:%M.", due, m_policy.zone)});
  }
  charge(student, *time, platform_due, due, view);
}

std::vector<Attention> Lateness::attention() const {
  std::vector<Attention> all = m_attention;
  if (!m_untimed.empty()) {
    all.push_back({Concern::no_time, count_of(m_untimed_submissions.size(), "submission"),
                   "No late penalty was taken. Give the times " + m_place_for_times + ": " +
                       abridge(join(m_untimed, ", "), 400),
                   m_untimed});
  }
  return all;
}

}  // namespace gradekit
