#include "grading/course/roster/roster_index.hpp"

#include <algorithm>

#include "grading/course/roster/roster_columns.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

// Moodle escapes a group's name as HTML, and then drops what a file's name may not have.
std::string as_in_moodles_download(std::string_view group) {
  const std::map<char, std::string> changes = {{'&', "amp;"}, {'<', "lt;"}, {'>', "gt;"},
                                               {'_', " "},    {'*', "_"},   {'?', "_"}};
  std::string name;
  for (const char letter : group) {
    if (changes.contains(letter)) {
      name += changes.at(letter);
    } else if (!contains("\"`|':\\/", {&letter, 1})) {
      name += letter;
    }
  }
  return name;
}

}  // namespace

RosterIndex::RosterIndex(const Roster& roster)
    : m_participant(roster.worksheet ? folded(roster.worksheet->participant) : ""),
      m_is_blind(!roster.rows.empty() && roster.rows.front().identity.is_anonymous()),
      m_is_of_github(roster.column("github_id") || roster.column("student_repository_name") ||
                     is_classroom50(roster)) {
  const auto enter = [&](const std::string& name, const RosterRow& row) {
    std::vector<const RosterRow*>& members = m_groups[name];
    if (members.empty() || members.back() != &row) {
      members.push_back(&row);
    }
    m_spellings[folded(name)].insert(name);
    m_spellings[folded(as_in_moodles_download(name))].insert(name);
  };
  for (const RosterRow& row : roster.rows) {
    for (const std::string& group : row.groups) {
      // Moodle's "Red" and "red" are two groups. A person's "Red" and "red" are one.
      if (roster.worksheet || !folded(group).empty()) {
        enter(roster.worksheet ? group : team_name(group), row);
      }
    }
    if (!row.team.empty()) {
      enter(row.team, row);
    }
  }
  // A group may be named after one of its members, but nobody else's name stands for it.
  for (const RosterRow& row : roster.rows) {
    const Identity& who = row.identity;
    for (const std::string& name : {who.name, who.key("login"), who.key("github")}) {
      if (const auto groups = m_spellings.find(folded(name));
          !name.empty() && groups != m_spellings.end()) {
        std::erase_if(groups->second, [&](const std::string& group) {
          return std::ranges::count(m_groups[group], &row) == 0;
        });
      }
    }
  }
}

std::vector<const RosterRow*> RosterIndex::members_of(std::string_view name) const {
  const auto spelled = m_spellings.find(folded(name));
  if (spelled == m_spellings.end()) {
    return {};
  }
  // The closest spelling decides. Two names of the same students are one group.
  std::set<std::vector<const RosterRow*>> exact;
  std::set<std::vector<const RosterRow*>> but_for_case;
  std::set<std::vector<const RosterRow*>> alike;
  for (const std::string& group : spelled->second) {
    const std::string downloaded = as_in_moodles_download(group);
    if (downloaded == name) {
      exact.insert(m_groups.at(group));
    } else if (group == team_name(name) || downloaded == team_name(name)) {
      but_for_case.insert(m_groups.at(group));
    } else if (!spelled->first.empty()) {
      alike.insert(m_groups.at(group));
    }
  }
  const auto& groups = !exact.empty() ? exact : !but_for_case.empty() ? but_for_case : alike;
  return groups.size() == 1 ? *groups.begin() : std::vector<const RosterRow*>();
}

Identity RosterIndex::as_student(Identity sender) const {
  const std::string name = folded(sender.name);
  const std::string_view word = trim_end(name, "0123456789");
  const bool is_participant =
      word.ends_with("participant") || (!m_participant.empty() && word.ends_with(m_participant));
  // A group that the roster lacks would pass for a participant if there are no names to compare, or
  // if its own ends with its number, as "Team 1" may.
  const bool may_be_group = sender.is_anonymous() || (m_is_blind && !m_groups.empty());
  if (!members_of(sender.name).empty() || (may_be_group && !is_participant)) {
    std::erase_if(sender.keys, [](const Key& key) { return key.kind == "moodle"; });
  } else if (!m_participant.empty() && name == m_participant) {
    sender.name.clear();
  }
  return sender;
}

}  // namespace gradekit
