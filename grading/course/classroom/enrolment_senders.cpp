// The part of Enrolment that ties each submission to its sender and their partners.

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "grading/course/classroom/enrolment.hpp"
#include "harness/util/encoding.hpp"
#include "harness/util/error.hpp"

namespace gradekit {
namespace {

Identity identity_of(const Person& person, Platform platform) {
  Identity identity = {person.name};
  if (platform == Platform::folder) {
    identity.add("id", person.name);
  } else if (platform == Platform::canvas || platform == Platform::moodle) {
    identity.add(std::string(platform_name(platform)), person.platform_id);
  }
  if (platform == Platform::moodle && person.name == "Participant") {
    identity.name += ' ' + person.platform_id;
  }
  identity.add("login", person.login);
  identity.add("student_id", person.student_id);
  identity.add("email", person.email);
  return identity;
}

Identity github_account_of(const Member& member) {
  Identity account;
  account.add("github", member.identity.key("github"));
  return account;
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
  const Directory endings =
      m_index && m_index->is_of_github() ? directory_of(m_members, github_account_of) : m_directory;
  for (const DownloadEntry& entry : entries) {
    if (placed.contains(&entry)) {
      continue;
    }
    auto found = m_directory.find(sender_of(entry));
    // The roster's row for the student of Canvas's Student View is skipped too.
    if (found.empty() && m_has_roster && m_platform == Platform::canvas &&
        is_name_of(entry.people.front().name, {"Student, Test"})) {
      continue;
    }
    if (found.empty() && m_platform == Platform::folder) {
      found = endings.find_by_ending(entry.id);
      // "lab-1-team-bob" is that team's, whoever else is called bob.
      if (const auto group = group_of(entry); !group.empty()) {
        std::erase_if(found, [&](std::size_t one) { return std::ranges::count(group, one) == 0; });
      }
    }
    // A quiz joins the id to the name, so a name that ends in a digit gives another's id.
    if (found.size() == 1 && (!entry.is_quiz || m_members[found.front()].bears_name_of(entry))) {
      claims[found.front()].push_back(&entry);
    } else {
      add_stranger(entry, found.empty() ? "" : "It could be from " + describe(found), found);
    }
  }
  for (auto& [index, claimants] : claims) {
    drop_earlier_clones(claimants);
    const DownloadEntry* counted = settled.emplace(index, last_of(claimants, policy)).first->second;
    for (const DownloadEntry* entry : claimants) {
      if (entry != counted) {
        add_stranger(*entry,
                     counted == nullptr
                         ? fmt::format("It and another submission both fit {}", describe({index}))
                         : fmt::format("{} has another submission, {}, which counts",
                                       describe({index}), counted->id),
                     {index});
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

const Clone* Enrolment::clone_of(const DownloadEntry* entry) const {
  const Clones& clones = m_joined_clones.contains(entry->id) ? m_joined_clones : m_clones;
  return clones.contains(entry->id) ? &clones.at(entry->id) : nullptr;
}

// Of one student's submissions.
void Enrolment::drop_earlier_clones(std::vector<const DownloadEntry*>& entries) {
  std::vector<const Clone*> clones;
  std::ranges::transform(entries, std::back_inserter(clones),
                         [&](auto* entry) { return clone_of(entry); });
  auto whole = clones.size() > 1 && std::ranges::count(clones, nullptr) == 0 ? join_clones(clones)
                                                                             : std::nullopt;
  if (!whole) {
    return;
  }
  const DownloadEntry* last = entries[whole->first];
  m_joined_clones[last->id] = std::move(whole->second);
  for (const DownloadEntry* entry : std::exchange(entries, {last})) {
    if (entry != last) {
      m_attention.push_back({Concern::not_a_submission, entry->id,
                             "It is an earlier clone of " + last->id + ", which counts."});
    }
  }
}

Identity Enrolment::sender_of(const DownloadEntry& entry) const {
  const Identity identity = identity_of(entry.people.front(), m_platform);
  return m_index ? m_index->as_student(identity) : identity;
}

std::vector<std::size_t> Enrolment::group_of(const DownloadEntry& entry) const {
  std::vector<std::size_t> group;
  if (m_index) {
    auto rows = m_index->members_of(entry.people.front().name);
    if (rows.empty() && !m_repository_prefix.empty() && entry.id.starts_with(m_repository_prefix)) {
      rows = m_index->members_of(entry.id.substr(m_repository_prefix.size()));
    }
    for (const RosterRow* row : rows) {
      group.push_back(m_by_row.at(row));
    }
  }
  return group;
}

void Enrolment::add_stranger(const DownloadEntry& entry, const std::string& doubt,
                             const std::vector<std::size_t>& candidates) {
  // An ambiguous sender gets no identity, so that no export gives their grade to the wrong student.
  // Only the platform's own number tells namesakes apart.
  Identity identity = sender_of(entry);
  if (!doubt.empty()) {
    identity.name.clear();
    std::erase_if(identity.keys, [&](const Key& key) {
      return candidates.size() < 2 || entry.is_quiz || key.kind != platform_name(m_platform);
    });
  }
  m_members[add(std::move(identity))].sent = &entry;
  for (const std::size_t index : candidates) {
    m_members[index].may_have_sent = true;
  }
  if (m_has_roster && group_of(entry).empty()) {
    m_attention.push_back({Concern::not_on_roster, entry.id,
                           (doubt.empty() ? "Nobody on the roster fits it" : doubt) +
                               ". A [[match]] in the policy ties a submission to its student."});
    if (doubt.empty()) {
      m_unknown.push_back(&entry);
    }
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
        m_attention.push_back({Concern::not_on_roster,
                               printable_line(identity.name),
                               "A partner in " + entry.id + ".",
                               {entry.id}});
      }
      unite(sender, index);
    }
    // The download adds the kinds of id that the roster lacks, and replaces none. Under another
    // name, Moodle's number may be a group's.
    Member& member = m_members[index];
    for (const auto& [kind, value] : identity.keys) {
      if (member.row != nullptr && member.identity.key(kind).empty() && kind != "id" &&
          (kind != "moodle" || member.bears_name_of(entry))) {
        member.identity.add(kind, value);
      }
    }
  }
  const std::vector<std::size_t> group = group_of(entry);
  for (const std::size_t index : group) {
    unite(sender, index);
  }
  m_members[sender].sent_for_group =
      m_has_roster && (m_members[sender].row == nullptr || !group.empty());
}

}  // namespace gradekit
