#include "grading/course/classroom/enrolment.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "grading/intake/platform_names.hpp"
#include "harness/util/encoding.hpp"
#include "harness/util/error.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

Identity identity_of(const Person& person, Platform platform) {
  Identity identity = {person.name};
  if (platform == Platform::folder) {
    identity.add("id", person.name);
  } else if (platform == Platform::canvas || platform == Platform::moodle) {
    identity.add(std::string(platform_name(platform)), person.platform_id);
  }
  identity.add("login", person.login);
  identity.add("student_id", person.student_id);
  identity.add("email", person.email);
  return identity;
}

std::string file_name_for(const Identity& identity) {
  std::string text;
  for (const char* kind : {"id", "login", "student_id", "email", "canvas"}) {
    text = text.empty() ? identity.key(kind) : text;
  }
  return safe_id(text.empty() ? replace_all(identity.name, " ", "-") : text);
}

std::string describe(const Member& member) {
  return member.row != nullptr ? fmt::format("{} (roster line {})",
                                             printable_line(member.identity.name), member.row->line)
                               : member.id;
}

std::string describe(const std::vector<Member>& members, const std::vector<std::size_t>& some) {
  std::vector<std::string> names;
  for (const std::size_t index : some) {
    names.push_back(describe(members[index]));
  }
  return join(names, " or ");
}

std::string suggestion(const std::string& word, const std::vector<std::string>& known) {
  const std::string meant = closest_word(word, known);
  return meant.empty() ? "" : "; did you mean '" + meant + "'?";
}

// Of one student's submissions, the one that is known to be the last.
const DownloadEntry* last_of(const std::vector<const DownloadEntry*>& entries,
                             const Policy& policy) {
  std::map<Instant, const DownloadEntry*> by_time;
  for (const DownloadEntry* entry : entries) {
    if (!entry->submitted_at.empty()) {
      by_time[parse_time(entry->submitted_at, policy.zone, DateOrder::unknown).instant] = entry;
    }
  }
  if (by_time.size() == entries.size()) {
    return by_time.rbegin()->second;
  }
  return entries.size() == 1 ? entries.front() : nullptr;
}

}  // namespace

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
                     const std::optional<Roster>& roster, const Policy& policy)
    : m_platform(platform), m_has_roster(roster.has_value()) {
  if (roster) {
    enrol(*roster);
  }
  place_senders(entries, policy);
  const Directory senders_and_roster = list_members();
  for (std::size_t index = 0, count = m_members.size(); index < count; ++index) {
    if (m_members[index].sent != nullptr) {
      add_partners(index, senders_and_roster);
    }
  }
  m_directory = list_members();
  form_teams(policy);
  m_directory = list_members();
}

std::size_t Enrolment::add(Identity identity) {
  m_members.push_back({"", std::move(identity), nullptr, nullptr, m_members.size()});
  return m_members.size() - 1;
}

void Enrolment::unite(std::size_t one, std::size_t other) {
  const std::size_t from = m_members[other].team;
  const std::size_t to = m_members[one].team;
  for (Member& member : m_members) {
    member.team = member.team == from ? to : member.team;
  }
}

void Enrolment::enrol(const Roster& roster) {
  std::map<std::string, std::size_t> teams;
  for (const RosterRow& row : roster.rows) {
    // Someone in two sections is listed twice.
    const bool listed =
        !row.identity.keys.empty() && std::ranges::any_of(m_members, [&](const Member& member) {
          return member.identity.keys == row.identity.keys;
        });
    if (listed) {
      continue;
    }
    const std::size_t index = add(row.identity);
    m_members[index].row = &row;
    if (!row.team.empty() && row.team != "none" && row.team != "na" && row.team != "0") {
      unite(teams.emplace(row.team, index).first->second, index);
    }
  }
}

void Enrolment::place_senders(const std::vector<DownloadEntry>& entries, const Policy& policy) {
  m_directory = list_members();
  std::map<std::size_t, const DownloadEntry*> settled;
  std::set<const DownloadEntry*> placed;
  for (const auto& [submission, student] : policy.matches) {
    const DownloadEntry* entry = &find_submission(entries, submission);
    if (!m_has_roster) {
      throw Error("{}: a [[match]] needs a roster", student.where);
    }
    if (!settled.emplace(require(student), entry).second || !placed.insert(entry).second) {
      throw Error("{}: this student or submission is matched twice", student.where);
    }
  }
  std::map<std::size_t, std::vector<const DownloadEntry*>> claims;
  for (const DownloadEntry& entry : entries) {
    if (placed.contains(&entry)) {
      continue;
    }
    auto found = m_directory.find(identity_of(entry.people.front(), m_platform));
    if (found.empty() && m_platform == Platform::folder) {
      found = m_directory.find_by_ending(entry.id);
    }
    if (found.size() == 1) {
      claims[found.front()].push_back(&entry);
    } else {
      add_stranger(entry, found.empty() ? "" : "It could be from " + describe(m_members, found));
    }
  }
  for (const auto& [index, claimants] : claims) {
    const DownloadEntry* counted = settled.emplace(index, last_of(claimants, policy)).first->second;
    for (const DownloadEntry* entry : claimants) {
      if (entry != counted) {
        add_stranger(*entry,
                     fmt::format("{} has another submission{}", describe(m_members[index]),
                                 counted == nullptr ? "" : ", " + counted->id + ", which counts"));
      }
    }
  }
  for (Member& member : m_members) {
    member.id.clear();
  }
  for (const auto& [index, entry] : settled) {
    m_members[index].sent = entry;
  }
}

void Enrolment::add_stranger(const DownloadEntry& entry, const std::string& doubt) {
  const Identity identity = identity_of(entry.people.front(), m_platform);
  const std::string name = folded(identity.name);
  const auto in_group = std::ranges::find_if(m_members, [&](const Member& member) {
    return member.row != nullptr && !name.empty() &&
           (member.row->group == name || member.row->team == name);
  });
  const bool is_group = in_group != m_members.end();
  // An ambiguous sender gets no identity, so that no export gives their grade to the wrong student.
  Member& member = m_members[add(doubt.empty() ? identity : Identity())];
  member.sent = &entry;
  if (m_has_roster && !is_group) {
    m_attention.push_back({"Not on the roster", entry.id,
                           (doubt.empty() ? "Nobody on the roster fits it" : doubt) +
                               ". A [[match]] in the policy ties a submission to its student."});
  }
}

void Enrolment::add_partners(std::size_t sender, const Directory& directory) {
  const DownloadEntry& entry = *m_members[sender].sent;
  for (std::size_t person = 0; person < entry.people.size(); ++person) {
    const Identity identity = identity_of(entry.people[person], m_platform);
    std::size_t index = sender;
    if (person > 0) {
      const auto found = directory.find(identity);
      index = found.size() == 1 ? found.front() : add(identity);
      if (found.size() != 1 && m_has_roster) {
        m_attention.push_back(
            {"Not on the roster", printable_line(identity.name), "A partner in " + entry.id + "."});
      }
      unite(sender, index);
    }
    // The download adds the kinds of id that the roster lacks, and replaces none.
    for (const auto& [kind, value] : identity.keys) {
      if (m_members[index].row != nullptr && m_members[index].identity.key(kind).empty() &&
          kind != "id") {
        m_members[index].identity.add(kind, value);
      }
    }
  }
  const std::string name = folded(entry.people.front().name);
  for (std::size_t index = 0; index < m_members.size() && !name.empty(); ++index) {
    const RosterRow* row = m_members[index].row;
    if (row != nullptr && (row->group == name || row->team == name)) {
      unite(sender, index);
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
    for (std::size_t index = 0; index < m_members.size(); ++index) {
      const DownloadEntry* sent = m_members[index].sent;
      if (sent != nullptr && sent->id == team.submission.text) {
        unite(indexes.front(), index);
        std::erase_if(m_attention, [&](const Attention& note) { return note.who == sent->id; });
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
  std::vector<Identity> identities;
  for (Member& member : m_members) {
    for (int copy = 1; member.id.empty(); ++copy) {
      const std::string id =
          file_name_for(member.identity) + (copy > 1 ? fmt::format("-{}", copy) : "");
      member.id = taken.insert(to_lower(id)).second ? id : "";
    }
    identities.push_back(member.identity);
  }
  return Directory(std::move(identities));
}

std::optional<std::size_t> Enrolment::find(const Mention& student) const {
  const auto found = m_directory.find(identity_of_word(student.text));
  const auto by_id = std::ranges::find(m_members, student.text, &Member::id);
  if (found.size() != 1 && by_id != m_members.end() &&
      (found.empty() || by_id->sent != nullptr || by_id->identity.name != student.text)) {
    return by_id - m_members.begin();
  }
  if (found.size() > 1) {
    throw Error("{}: '{}' could be {}: give their id", student.where, student.text,
                describe(m_members, found));
  }
  return found.empty() ? std::nullopt : std::optional(found.front());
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
