#include "grading/course/classroom/class_plan.hpp"

#include <algorithm>
#include <map>

#include "grading/course/classroom/commit_choice.hpp"
#include "grading/course/classroom/enrolment.hpp"
#include "grading/course/classroom/lateness.hpp"
#include "grading/course/classroom/roster_attention.hpp"
#include "grading/course/classroom/upload_choice.hpp"
#include "harness/util/digest.hpp"
#include "harness/util/encoding.hpp"
#include "harness/util/error.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

using Indexes = std::vector<std::size_t>;

class Planner {
public:
  Planner(Platform platform, const std::vector<DownloadEntry>& entries, const ClassRules& rules)
      : m_entries(entries),
        m_rules(rules),
        m_policy(rules.policy),
        m_enrolment(platform, entries, rules.roster, rules.policy, rules.clones),
        m_members(m_enrolment.members()),
        m_lateness(platform, rules.roster, rules.policy, rules.sheet_for_times),
        m_due_dates(rules.roster, rules.policy),
        m_plan{std::vector<PlannedStudent>(m_members.size()), m_enrolment.attention(), platform} {}

  ClassPlan plan() {
    std::map<std::size_t, Indexes> teams;
    for (std::size_t index = 0; index < m_members.size(); ++index) {
      teams[m_members[index].team].push_back(index);
    }
    read_special_cases();
    for (const auto& [team, indexes] : teams) {
      plan_team(indexes);
    }
    add_points(teams);
    for (const DownloadEntry& entry : m_entries) {
      if (!entry.doubt.empty()) {
        m_plan.attention.push_back({Concern::uncertain_sender, entry.id, entry.doubt});
      }
    }
    std::ranges::move(m_lateness.attention(), std::back_inserter(m_plan.attention));
    if (m_rules.roster) {
      std::ranges::move(unread_in(*m_rules.roster), std::back_inserter(m_plan.attention));
    }
    std::vector<PlannedStudent> students;
    for (std::size_t index = 0; index < m_members.size(); ++index) {
      const Member& member = m_members[index];
      PlannedStudent& planned = m_plan.students[index];
      if (stands_for_group(index, teams[member.team]) ||
          (planned.entry == nullptr && member.row != nullptr && member.row->is_staff)) {
        continue;
      }
      if (planned.entry == nullptr) {
        grade_absence(planned.student, member, teams[member.team]);
      } else if (const auto note = unfinished_attempt(
                     member, owner_of(*planned.entry, teams[member.team]), planned.student)) {
        m_plan.attention.push_back(*note);
      }
      students.push_back(std::move(planned));
    }
    std::ranges::sort(
        students, {}, [](const PlannedStudent& one) -> auto& { return one.student.sender.id; });
    return {std::move(students), std::move(m_plan.attention), m_plan.platform};
  }

private:
  void read_special_cases() {
    for (const Extension& extension : m_policy.extensions) {
      const Mention& student = extension.student;
      // Without a roster only senders are known, and this student may not have submitted yet.
      const auto index = m_rules.roster ? m_enrolment.require(student) : m_enrolment.find(student);
      if (index) {
        m_due_dates.extend(m_members[*index], extension);
      } else {
        m_plan.attention.push_back({Concern::unused_extension, printable_line(student.text),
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

  std::optional<std::size_t> row_of(const Member& member) const {
    if (member.row == nullptr) {
      return std::nullopt;
    }
    return static_cast<std::size_t>(member.row - m_rules.roster->rows.data());
  }

  Concession concession_of(const Member& member) const {
    const auto row = row_of(member);
    return row && m_rules.concessions.contains(*row) ? m_rules.concessions.at(*row) : Concession();
  }

  // Partners share the latest that any of them has. A group's name is nobody, and has none.
  std::optional<DueDate> due_date_of(const Indexes& team) const {
    std::optional<DueDate> latest;
    const auto is_listed = [&](std::size_t index) { return m_members[index].row != nullptr; };
    const bool has_sections = m_policy.deadline && !m_policy.deadline->sections.empty() &&
                              std::ranges::any_of(team, is_listed);
    for (const std::size_t index : team) {
      if (m_policy.deadline && (!has_sections || is_listed(index))) {
        const Member& member = m_members[index];
        const DueDate due = m_due_dates.of(member, concession_of(member).extra_days);
        latest = latest
                     ? DueDate{std::max(latest->usual, due.usual), std::max(latest->own, due.own)}
                     : due;
      }
    }
    return latest;
  }

  const Member& owner_of(const DownloadEntry& entry, const Indexes& team) const {
    return m_members[*std::ranges::find(team, &entry,
                                        [&](std::size_t one) { return m_members[one].sent; })];
  }

  std::optional<Instant> last_time_of(const Member& sender) const {
    const Clone* clone = sender.clone;
    const auto time = m_lateness.time_of(sender);
    return time || clone == nullptr || clone->history.empty() ? time : clone->history.front().time;
  }

  // The member whose submission counts for the team, if that can be known.
  const Member* sender_for(const Indexes& team, const std::optional<DueDate>& due) {
    std::vector<TeamUpload> uploads;
    const auto chosen = m_chosen.find(m_members[team.front()].team);
    for (const std::size_t index : team) {
      const Member& member = m_members[index];
      if (member.sent != nullptr && (chosen == m_chosen.end() || chosen->second == member.sent)) {
        const auto time = last_time_of(member);
        uploads.push_back({&member, time, time && due ? days_late(m_policy, due->own, *time) : 0});
      }
    }
    return choose_upload(uploads, m_plan.attention);
  }

  // A submission under a group's name is no student: the group's members take its place.
  bool stands_for_group(std::size_t index, const Indexes& team) const {
    const Member& member = m_members[index];
    return member.row == nullptr && member.sent != nullptr && member.sent->people.size() == 1 &&
           std::ranges::any_of(team, [&](std::size_t other) {
             return m_members[other].row != nullptr && m_plan.students[other].entry == member.sent;
           });
  }

  void plan_team(const Indexes& team) {
    const std::optional<DueDate> due = due_date_of(team);
    const Member* team_sender = sender_for(team, due);
    for (const std::size_t index : team) {
      m_plan.students[index].entry =
          (team_sender != nullptr ? *team_sender : m_members[index]).sent;
    }
    for (const std::size_t index : team) {
      const Member& member = m_members[index];
      PlannedStudent& planned = m_plan.students[index];
      Student& student = planned.student;
      const DownloadEntry* entry = planned.entry;
      planned.row = row_of(member);
      planned.due = due ? std::optional(due->own) : std::nullopt;
      student.adjustments.excused = concession_of(member).excused;
      student.sender = {member.id, printable_line(member.identity.name)};
      student.identity = member.identity;
      if (entry == nullptr || stands_for_group(index, team)) {
        continue;
      }
      const Member& sender = team_sender != nullptr ? *team_sender : member;
      student.submission = entry->id;
      // A platform takes feedback only for what a student, or their group, sent through it.
      if (member.sent != nullptr || sender.sent_for_group) {
        student.return_name = (member.sent != nullptr ? member.sent : entry)->return_name;
      }
      std::vector<const Member*> partners;
      for (const std::size_t other : team) {
        if (m_plan.students[other].entry != entry || stands_for_group(other, team)) {
          continue;
        }
        partners.push_back(&m_members[other]);
        if (const std::string& name = m_members[other].identity.name; other != index) {
          student.sender.partners.push_back(name.empty() ? m_members[other].id
                                                         : printable_line(name));
        }
      }
      if (due) {
        planned.due = m_lateness.latest_due(partners, due->own);
      }
      auto time = m_lateness.time_of(sender, partners);
      if (sender.clone != nullptr) {
        time = take_commit(planned, *sender.clone, time, &member == partners.front());
      }
      m_lateness.judge(student, sender, partners, time, due);
    }
  }

  // Returns the time of submission. Where the roster has one, the `.git` came inside an upload and
  // decides nothing, unless the roster is that of a service which holds the repositories.
  std::optional<Instant> take_commit(PlannedStudent& planned, const Clone& clone,
                                     std::optional<Instant> platforms_time, bool is_first_partner) {
    Sender& sender = planned.student.sender;
    if (platforms_time && std::ranges::count(m_rules.roster->roles, "repository") == 0) {
      const bool is_clean = !clone.history.empty() && clone.uncommitted.empty();
      sender.commit = is_clean ? clone.history.front().id : "";
      return platforms_time;
    }
    CommitChoice choice = choose_commit(clone, planned.entry->id, m_policy, planned.due);
    sender.commit = choice.commit ? choice.commit->id : "";
    sender.notes = std::move(choice.notes);
    planned.is_commit = choice.is_exact;
    if (is_first_partner) {
      std::ranges::move(choice.attention, std::back_inserter(m_plan.attention));
    }
    if (clone.history.empty() || (platforms_time && !choice.is_rewound)) {
      return platforms_time;
    }
    return choice.commit.value_or(clone.history.back()).time;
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
    for (PlannedStudent& planned : m_plan.students) {
      by_submission.emplace(planned.student.submission, &planned);
    }
    for (const auto& [submission, rank, points, files_digest] : m_rules.standings) {
      for (auto [hit, end] = by_submission.equal_range(submission); hit != end; ++hit) {
        hit->second->student.adjustments.additions.push_back(
            {"tournament", points, true, "Rank " + rank + " in the tournament"});
        hit->second->tournament_digest = files_digest;
      }
      if (!by_submission.contains(submission) && points > 0) {
        m_plan.attention.push_back({Concern::unused_tournament_points, printable_line(submission),
                                    "No submission that counts has this id."});
      }
    }
  }

  // By the policy's deadline or extension, or by one that the platform gave to any of them.
  bool has_time_left(const Indexes& team) const {
    const Instant now = time_now();
    if (m_policy.zero_if_missing && m_policy.deadline) {
      if (days_late(m_policy, due_date_of(team)->own, now) == 0) {
        return true;
      }
    }
    return std::ranges::any_of(team, [&](std::size_t index) {
      return m_lateness.own_due_date(m_members[index]).value_or(now) > now;
    });
  }

  void grade_absence(Student& student, const Member& member, const Indexes& team) {
    Result nothing;
    apply_adjustments(nothing, student.adjustments);
    Grade& grade = student.grade = grade_of(nothing);
    if (student.adjustments.excused) {
      return;
    }
    grade.status = "missing";
    const Absence absence = absence_of(member, m_lateness, has_time_left(team));
    const bool wants_grade = m_policy.zero_if_missing || !nothing.adjustments.empty();
    if (!student.adjustments.override && (!wants_grade || absence != Absence::sent_nothing)) {
      grade.score.reset();
      grade.notes = wants_grade ? why_no_zero(absence) : "";
    }
    m_plan.attention.push_back(absence_note(absence, student));
  }

  const std::vector<DownloadEntry>& m_entries;
  const ClassRules& m_rules;
  const Policy& m_policy;
  Enrolment m_enrolment;
  const std::vector<Member>& m_members;
  Lateness m_lateness;
  DueDates m_due_dates;
  ClassPlan m_plan;                                      ///< Its students are in the members' order
  std::map<std::size_t, const DownloadEntry*> m_chosen;  ///< By team
};

}  // namespace

Submission PlannedStudent::load(const Download& download, const Assignment& assignment) const {
  if (!is_commit) {
    return download.load(*entry, assignment);
  }
  if (student.sender.commit.empty()) {
    return {.refusal = "The repository has no commit from before your deadline."};
  }
  try {
    return read_commit(entry->folder, student.sender.commit, assignment);
  } catch (const Error& error) {
    throw Error("cannot read the repository {}: {}. Clone it again", entry->folder.string(),
                error.what());
  }
}

std::string ClassPlan::digest() const {
  std::vector<std::string> facts;
  for (const PlannedStudent& planned : students) {
    const Student& student = planned.student;
    const GradeAdjustments& adjustments = student.adjustments;
    const Override set = adjustments.override.value_or(Override{{}, -1});
    facts.insert(facts.end(),
                 {student.sender.id, student.sender.name, student.submission,
                  student.sender.submitted_at, student.grade.score ? "graded" : "",
                  fmt::format("{} {} {}", adjustments.late_penalty, set.score, set.extra_credit)});
    if (adjustments.excused) {
      facts.emplace_back("excused");
    }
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
