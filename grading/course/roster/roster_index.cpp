#include "grading/course/roster/roster_index.hpp"

#include <algorithm>

namespace gradekit {

RosterIndex::RosterIndex(const Roster& roster)
    : m_participant(roster.worksheet ? folded(roster.worksheet->participant) : "") {
  for (const RosterRow& row : roster.rows) {
    for (const std::string& group : row.groups) {
      m_groups[group].push_back(&row);
    }
    if (!row.team.empty()) {
      m_groups[row.team].push_back(&row);
    }
  }
  for (const RosterRow& row : roster.rows) {
    // A team may be named after one of its members.
    const std::string name = m_groups.empty() ? "" : folded(row.identity.name);
    if (name != row.team && std::ranges::count(row.groups, name) == 0) {
      m_groups.erase(name);
    }
  }
}

std::vector<const RosterRow*> RosterIndex::members_of(std::string_view name) const {
  const auto group = m_groups.find(folded(name));
  return group == m_groups.end() ? std::vector<const RosterRow*>() : group->second;
}

Identity RosterIndex::as_student(Identity sender) const {
  if (!members_of(sender.name).empty()) {
    std::erase_if(sender.keys, [](const Key& key) { return key.kind == "moodle"; });
  } else if (!m_participant.empty() && folded(sender.name) == m_participant) {
    sender.name.clear();
  }
  return sender;
}

}  // namespace gradekit
