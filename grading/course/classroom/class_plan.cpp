#include "grading/course/classroom/class_plan.hpp"

#include <algorithm>
#include <map>

#include "grading/course/classroom/enrolment.hpp"
#include "grading/result/json.hpp"
#include "grading/result/scoring.hpp"
#include "harness/util/digest.hpp"
#include "harness/util/encoding.hpp"
#include "harness/util/error.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

using Indexes = std::vector<std::size_t>;

std::optional<std::size_t> find_time_column(const ClassRules& rules) {
  if (!rules.policy.deadline) {
    return std::nullopt;
  }
  const auto& [title, where] = rules.policy.deadline->time_column;
  if (!title.empty()) {
    const auto column = rules.roster ? rules.roster->column(title) : std::nullopt;
    if (!column) {
      throw Error("{}: there is no roster with a column '{}'", where, title);
    }
    return column;
  }
  for (const char* usual : {"submitted_at", "Last modified (submission)"}) {
    if (rules.roster && rules.roster->column(usual)) {
      return rules.roster->column(usual);
    }
  }
  return rules.roster && rules.roster->worksheet ? rules.roster->worksheet->submitted
                                                 : std::nullopt;
}

class Planner {
public:
  Planner(Platform platform, const std::vector<DownloadEntry>& entries, const ClassRules& rules)
      : m_platform(platform),
        m_entries(entries),
        m_rules(rules),
        m_policy(rules.policy),
        m_enrolment(platform, entries, rules.roster, rules.policy),
        m_members(m_enrolment.members()),
        m_time_column(find_time_column(rules)),
        m_plan{std::vector<PlannedStudent>(m_members.size()), m_enrolment.attention()} {}

  ClassPlan plan() {
    std::map<std::size_t, Indexes> teams;
    for (std::size_t index = 0; index < m_members.size(); ++index) {
      teams[m_members[index].team].push_back(index);
    }
    read_special_cases();
    for (const auto& [team, indexes] : teams) {
      seat_team(indexes);
    }
    add_points(teams);
    for (const DownloadEntry& entry : m_entries) {
      if (!entry.doubt.empty()) {
        m_plan.attention.push_back({"Sender or last attempt uncertain", entry.id, entry.doubt});
      }
    }
    if (!m_untimed.empty()) {
      m_plan.attention.push_back(
          {"Time of submission unknown", count_of(m_untimed.size(), "submission"),
           "No late penalty was taken. Give the times in a submitted_at column of the roster: " +
               abridge(join(m_untimed, ", "), 400)});
    }
    std::vector<PlannedStudent> seats;
    for (std::size_t index = 0; index < m_members.size(); ++index) {
      if (!stands_for_group(index, teams[m_members[index].team])) {
        seats.push_back(finished(std::move(m_plan.students[index]), m_members[index]));
      }
    }
    std::ranges::sort(
        seats, {}, [](const PlannedStudent& seat) -> auto& { return seat.student.sender.id; });
    return {std::move(seats), std::move(m_plan.attention), m_platform};
  }

private:
  void read_special_cases() {
    for (const auto& [student, due] : m_policy.extensions) {
      // Without a roster only senders are known, and this student may not have submitted yet.
      const auto index = m_rules.roster ? m_enrolment.require(student) : m_enrolment.find(student);
      if (index) {
        Instant& latest = m_extended.emplace(m_members[*index].team, due).first->second;
        latest = std::max(latest, due);
      } else {
        m_plan.attention.push_back({"Extension not used", printable_line(student.text),
                                    student.where + " names nobody who has submitted."});
      }
    }
    for (const Team& team : m_policy.teams) {
      if (!team.submission.text.empty()) {
        m_chosen[m_members[m_enrolment.require(team.members.front())].team] =
            &find_submission(m_entries, team.submission);
      }
    }
    for (const Override& set : m_policy.overrides) {
      auto& slot = m_plan.students[m_enrolment.require(set.student)].student.adjustments.override;
      if (slot) {
        throw Error("{}: this student already has an override, at {}", set.student.where,
                    slot->student.where);
      }
      slot = set;
    }
  }

  std::optional<Instant> time_in_roster(const Member& member) const {
    if (!m_time_column || member.row == nullptr) {
      return std::nullopt;
    }
    const std::string_view cell = trim(member.row->cells[*m_time_column]);
    if (cell.empty() || cell == "-") {
      return std::nullopt;
    }
    try {
      return parse_time(cell, m_policy.zone, m_policy.date_order).instant;
    } catch (const Error& error) {
      throw Error("{}:{}: {}", m_rules.roster->name, member.row->line, error.what());
    }
  }

  // A time in the roster's column overrides the one in the download.
  std::optional<Instant> time_of(const Member& sender) const {
    const auto given = time_in_roster(sender);
    if (given || sender.sent->submitted_at.empty()) {
      return given;
    }
    return parse_time(sender.sent->submitted_at, m_policy.zone, DateOrder::unknown).instant;
  }

  // The member whose submission counts for the team, if that can be known.
  const Member* sender_for(const Indexes& team) {
    std::vector<const Member*> senders;
    std::vector<std::string> ids;
    std::map<Instant, const Member*> by_time;
    const auto chosen = m_chosen.find(m_members[team.front()].team);
    for (const std::size_t index : team) {
      const Member& member = m_members[index];
      if (member.sent != nullptr && (chosen == m_chosen.end() || chosen->second == member.sent)) {
        senders.push_back(&member);
        ids.push_back(member.id);
        if (const auto time = time_of(member)) {
          by_time[*time] = &member;
        }
      }
    }
    if (senders.size() <= 1) {
      return senders.empty() ? nullptr : senders.front();
    }
    if (by_time.size() == senders.size()) {
      return by_time.rbegin()->second;
    }
    m_plan.attention.push_back({"Partners with several submissions", join(ids, ", "),
                                "Which came last is not known, so each keeps their own. Name the "
                                "one that counts as the 'submission' of a [[team]]."});
    return nullptr;
  }

  // A submission under a group's name is no student: the group's members take its place.
  bool stands_for_group(std::size_t index, const Indexes& team) const {
    const Member& member = m_members[index];
    return member.row == nullptr && member.sent != nullptr && member.sent->people.size() == 1 &&
           std::ranges::any_of(team, [&](std::size_t other) {
             return m_members[other].row != nullptr && m_plan.students[other].entry == member.sent;
           });
  }

  void seat_team(const Indexes& team) {
    const Member* team_sender = sender_for(team);
    for (const std::size_t index : team) {
      m_plan.students[index].entry =
          (team_sender != nullptr ? *team_sender : m_members[index]).sent;
    }
    for (const std::size_t index : team) {
      const Member& member = m_members[index];
      PlannedStudent& seat = m_plan.students[index];
      seat.student.sender = {member.id, printable_line(member.identity.name)};
      seat.student.identity = member.identity;
      if (seat.entry == nullptr) {
        continue;
      }
      seat.student.submission = seat.entry->id;
      // A platform takes feedback only for what a student, or their group, sent through it.
      if (member.sent != nullptr) {
        seat.student.return_name = member.sent->return_name;
      } else if (team_sender->row == nullptr && m_rules.roster) {
        seat.student.return_name = seat.entry->return_name;
      }
      auto time = time_of(team_sender != nullptr ? *team_sender : member);
      for (const std::size_t other : team) {
        if (m_plan.students[other].entry != seat.entry) {
          continue;
        }
        time = time ? time : time_in_roster(m_members[other]);
        if (other != index && !stands_for_group(other, team)) {
          const std::string& name = m_members[other].identity.name;
          seat.student.sender.partners.push_back(name.empty() ? m_members[other].id
                                                              : printable_line(name));
        }
      }
      if (!stands_for_group(index, team)) {
        judge_time(seat, member.team, time);
      }
    }
  }

  void judge_time(PlannedStudent& seat, std::size_t team, std::optional<Instant> time) {
    Sender& sender = seat.student.sender;
    sender.submitted_at = seat.entry->submitted_at;
    if (m_policy.deadline && time) {
      const Instant due = m_extended.contains(team) ? m_extended[team] : m_policy.deadline->due;
      sender.submitted_at = format_time(*time, m_policy.zone);
      sender.late = charge_lateness(seat.student.adjustments, m_policy, due, *time);
    } else if (seat.entry->marked_late) {
      sender.late = true;
      if (m_policy.deadline) {
        m_plan.attention.push_back({"Marked late, time unknown", sender.id,
                                    "The download says only LATE, so no penalty was taken. Give "
                                    "the time in a submitted_at column of the roster."});
      }
    } else if (m_policy.deadline && m_platform != Platform::canvas) {
      m_untimed.push_back(sender.id);
    }
  }

  void add_points(const std::map<std::size_t, Indexes>& teams) {
    for (const ManualPoints& manual : m_policy.points) {
      const std::size_t named = m_enrolment.require(manual.student);
      for (const std::size_t index : teams.at(m_members[named].team)) {
        if (m_plan.students[index].entry == m_plan.students[named].entry) {
          m_plan.students[index].student.adjustments.additions.push_back(
              {"manual", manual.points, manual.extra_credit, manual.reason});
        }
      }
    }
    std::multimap<std::string, PlannedStudent*> by_submission;
    for (PlannedStudent& seat : m_plan.students) {
      by_submission.emplace(seat.student.submission, &seat);
    }
    for (const auto& [submission, rank, points] : m_rules.standings) {
      for (auto [hit, end] = by_submission.equal_range(submission); hit != end; ++hit) {
        hit->second->student.adjustments.additions.push_back(
            {"tournament", points, true, "Rank " + rank + " in the tournament"});
      }
      if (!by_submission.contains(submission) && points > 0) {
        m_plan.attention.push_back({"Tournament points not given", printable_line(submission),
                                    "No submission that counts has this id."});
      }
    }
  }

  PlannedStudent finished(PlannedStudent seat, const Member& member) {
    if (seat.entry != nullptr) {
      return seat;
    }
    Result nothing;
    apply_adjustments(nothing, seat.student.adjustments);
    Grade& grade = seat.student.grade = grade_of(nothing);
    grade.status = "missing";
    if (nothing.adjustments.empty() && (!m_policy.zero_if_missing || member.may_have_sent)) {
      grade.score.reset();
      grade.notes = m_policy.zero_if_missing ? "No zero: one of the submissions may be theirs" : "";
    }
    const Sender& who = seat.student.sender;
    m_plan.attention.push_back(
        {"No submission",
         who.name.empty() || who.name == who.id ? who.id : who.name + " (" + who.id + ")",
         grade.score ? fmt::format("Score {}. {}", format_points(*grade.score), grade.notes)
                     : grade.notes});
    return seat;
  }

  Platform m_platform;
  const std::vector<DownloadEntry>& m_entries;
  const ClassRules& m_rules;
  const Policy& m_policy;
  Enrolment m_enrolment;
  const std::vector<Member>& m_members;
  std::optional<std::size_t> m_time_column;
  ClassPlan m_plan;                                      ///< Its seats are in the members' order
  std::map<std::size_t, Instant> m_extended;             ///< By team
  std::map<std::size_t, const DownloadEntry*> m_chosen;  ///< By team
  std::vector<std::string> m_untimed;
};

}  // namespace

std::string ClassPlan::digest() const {
  std::vector<std::string> facts;
  for (const auto& [student, entry] : students) {
    const GradeAdjustments& adjustments = student.adjustments;
    const Override set = adjustments.override.value_or(Override{{}, -1});
    facts.insert(facts.end(),
                 {student.sender.id, student.sender.name, student.submission,
                  student.sender.submitted_at, student.grade.score ? "graded" : "",
                  fmt::format("{} {} {}", adjustments.late_penalty, set.score, set.extra_credit)});
    for (const Adjustment& addition : adjustments.additions) {
      facts.push_back(fmt::format("{} {}", addition.points, addition.extra_credit));
    }
  }
  return digest_of(facts);
}

ClassPlan plan_class(Platform platform, const std::vector<DownloadEntry>& entries,
                     const ClassRules& rules) {
  return Planner(platform, entries, rules).plan();
}

}  // namespace gradekit
