#include "grading/course/classroom/enrolment.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "grading/intake/file_names.hpp"
#include "grading/intake/platform_names.hpp"
#include "harness/util/encoding.hpp"
#include "harness/util/error.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

// What starts most of the folders' names, and leaves a group's name in the greatest number of them.
std::string repository_prefix(const std::vector<DownloadEntry>& entries, const RosterIndex& index) {
  std::map<std::string, std::pair<std::size_t, std::size_t>> groups_and_folders;
  for (const DownloadEntry& entry : entries) {
    for (auto at = entry.id.find_first_of("-_"); at != std::string::npos;
         at = entry.id.find_first_of("-_", at + 1)) {
      auto& [groups, folders] = groups_and_folders[entry.id.substr(0, at + 1)];
      groups += index.members_of(entry.id.substr(at + 1)).empty() ? 0 : 1;
      ++folders;
    }
  }
  std::string best;
  std::size_t most = 1;
  for (const auto& [prefix, counts] : groups_and_folders) {
    if (counts.first >= most && 2 * counts.second > entries.size()) {
      best = prefix;
      most = counts.first;
    }
  }
  return best;
}

}  // namespace

std::string file_name_for(const Identity& identity) {
  std::string text;
  for (const char* kind : {"id", "login", "github", "student_id", "email", "canvas"}) {
    text = text.empty() ? identity.key(kind) : text;
  }
  // "Participant_14" is also the id that their own submission would have.
  const char* joint = identity.is_anonymous() ? "_" : "-";
  return safe_id(text.empty() ? replace_all(identity.name, " ", joint) : text);
}

const DownloadEntry& find_submission(const std::vector<DownloadEntry>& entries,
                                     const Mention& submission) {
  std::vector<std::string> ids;
  for (const DownloadEntry& entry : entries) {
    if (entry.id == submission.text) {
      return entry;
    }
    ids.push_back(entry.id);
  }
  throw Error("{}: there is no submission '{}'{}", submission.where, submission.text,
              suggestion(submission.text, ids));
}

Enrolment::Enrolment(Platform platform, const std::vector<DownloadEntry>& entries,
                     const std::optional<Roster>& roster, const Policy& policy,
                     const Clones& clones)
    : m_platform(platform), m_has_roster(roster.has_value()), m_clones(clones) {
  if (roster) {
    m_index.emplace(*roster);
    enrol(*roster);
    m_repository_prefix = platform == Platform::folder ? repository_prefix(entries, *m_index) : "";
  }
  place_senders(entries, policy);
  const Directory senders_and_roster = list_members();
  for (std::size_t index = 0, count = m_members.size(); index < count; ++index) {
    if (m_members[index].sent != nullptr) {
      m_members[index].clone = clone_of(m_members[index].sent);
      add_partners(index, senders_and_roster);
    }
  }
  m_directory = list_members();
  form_teams(policy);
  m_directory = list_members();
  if (roster) {
    require_right_roster(*roster, entries.size());
    notice_canvas_groups(*roster);
    notice_possible_owners();
  }
}

std::size_t Enrolment::add(Identity identity) {
  m_members.push_back({"", std::move(identity), nullptr, nullptr, m_members.size()});
  m_teams.push_back({m_members.size() - 1});
  return m_members.size() - 1;
}

void Enrolment::unite(std::size_t one, std::size_t other) {
  std::size_t from = m_members[other].team;
  std::size_t to = m_members[one].team;
  if (m_teams[from].size() > m_teams[to].size()) {
    std::swap(from, to);
  }
  for (const std::size_t index : std::exchange(m_teams[from], {})) {
    m_members[index].team = to;
    m_teams[to].push_back(index);
  }
}

void Enrolment::enrol(const Roster& roster) {
  std::map<std::string, std::size_t> teams;
  std::map<std::vector<Key>, std::size_t> by_keys;
  for (const RosterRow& row : roster.rows) {
    // Someone in two sections is listed twice.
    const auto [listed, is_new] = by_keys.emplace(row.identity.keys, m_members.size());
    if (is_new || row.identity.keys.empty()) {
      listed->second = add(row.identity);
      m_members.back().row = &row;
    }
    const std::size_t index = m_by_row[&row] = listed->second;
    if (const std::string word = folded(row.team);
        !word.empty() && word != "none" && word != "na" && word != "0") {
      unite(teams.emplace(row.team, index).first->second, index);
    }
  }
}

void Enrolment::form_teams(const Policy& policy) {
  std::map<std::string, std::size_t> newcomers;
  for (const Team& team : policy.teams) {
    std::vector<std::size_t> indexes;
    for (const Mention& student : team.members) {
      // Without a roster, the policy is all that tells of a partner who sent nothing.
      const auto found = m_has_roster ? require(student) : find(student);
      if (!found && !newcomers.contains(student.text)) {
        newcomers[student.text] = add(identity_of_word(student.text));
      }
      indexes.push_back(found ? *found : newcomers[student.text]);
      unite(indexes.front(), indexes.back());
    }
    for (std::size_t index = 0; !team.submission.text.empty() && index < m_members.size();
         ++index) {
      const DownloadEntry* sent = m_members[index].sent;
      if (sent != nullptr && sent->id == team.submission.text) {
        unite(indexes.front(), index);
        std::erase_if(m_attention, [&](const Attention& note) { return note.who == sent->id; });
        std::erase(m_unknown, sent);
      }
    }
  }
}

Directory Enrolment::list_members() {
  // Ids that differ only in case would be one file on some disks.
  std::set<std::string> taken;
  for (Member& member : m_members) {
    member.id = member.sent != nullptr ? member.sent->id : member.id;
    taken.insert(to_lower(member.id));
  }
  std::map<std::string, int> copies;
  for (Member& member : m_members) {
    while (member.id.empty()) {
      const std::string stem = file_name_for(member.identity);
      const int copy = ++copies[stem];
      const std::string id = stem + (copy > 1 ? fmt::format("-{}", copy) : "");
      member.id = taken.insert(to_lower(id)).second ? id : "";
    }
  }
  return directory_of(m_members, &Member::identity);
}

std::string Enrolment::describe(const std::vector<std::size_t>& some) const {
  std::vector<std::string> names;
  for (const std::size_t index : some) {
    const Member& member = m_members[index];
    const std::string& name = member.identity.name;
    names.push_back(
        member.row == nullptr
            ? member.id
            : fmt::format("{} (roster line {})",
                          name.empty() ? file_name_for(member.identity) : printable_line(name),
                          member.row->line));
  }
  return join(names, " or ");
}

std::optional<std::size_t> Enrolment::find(const Mention& student) const {
  const auto found = m_directory.find(identity_of_word(student.text));
  if (found.size() == 1) {
    return found.front();
  }
  const auto by_id = std::ranges::find(m_members, student.text, &Member::id);
  if (by_id != m_members.end() &&
      (found.empty() || by_id->sent != nullptr || by_id->identity.name != student.text)) {
    return by_id - m_members.begin();
  }
  if (found.size() > 1) {
    throw Error("{}: '{}' could be {}: give their id", student.where, student.text,
                describe(found));
  }
  return std::nullopt;
}

std::size_t Enrolment::require(const Mention& student) const {
  if (const auto found = find(student)) {
    return *found;
  }
  std::vector<std::string> known;
  for (const Member& member : m_members) {
    known.insert(known.end(), {member.id, member.identity.name});
    for (const Key& key : member.identity.keys) {
      known.push_back(key.value);
    }
  }
  throw Error("{}: there is no student '{}' {}{}", student.where, student.text,
              m_has_roster ? "on the roster" : "among the submissions",
              suggestion(student.text, known));
}

}  // namespace gradekit
